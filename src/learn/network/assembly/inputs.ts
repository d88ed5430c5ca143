// Writes the features of one afterstate, group after group.

/** The first feature after those of the groups written so far, and the address for the next. */
export let group = 0;
export let end = 0;

export function startInputs(address: i32, first: i32): void {
  group = first;
  end = address;
}

export function goToGroup(first: i32): void {
  group = first;
}

export function putIf(isOn: bool, value: i32, values: i32): void {
  const first = group;
  const address = end;
  store<u16>(address, first + value);
  end = address + 2 * i32(isOn);
  group = first + values;
}

export function put(value: i32, values: i32): void {
  putIf(true, value, values);
}
