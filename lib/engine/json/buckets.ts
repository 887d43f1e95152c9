/** Appends to the list under a key. Node 20 has no `Map.groupBy`. */
export function addTo<Key, Item>(buckets: Map<Key, Item[]>, key: Key, item: Item): void {
  const bucket = buckets.get(key);
  if (bucket) bucket.push(item);
  else buckets.set(key, [item]);
}

export function bucketsOf<Key, Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const buckets = new Map<Key, Item[]>();
  for (const item of items) addTo(buckets, keyOf(item), item);
  return buckets;
}
