/** Numbers things in the order in which they are met, so that a list of them can be a map's key. */
export function createNumbering<Item>(): (item: Item) => number {
  const numbers = new Map<Item, number>();
  return (item) => {
    const number = numbers.get(item) ?? numbers.size;
    numbers.set(item, number);
    return number;
  };
}
