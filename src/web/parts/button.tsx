import type { ComponentProps, JSX } from 'preact';

/** One that does not send its form. */
export const Button = (props: ComponentProps<'button'>): JSX.Element => <button type="button" {...props} />;
