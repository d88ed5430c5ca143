import type { ComponentProps } from 'preact';

/** One that does not send its form. */
export const Button = (props: ComponentProps<'button'>) => <button type="button" {...props} />;
