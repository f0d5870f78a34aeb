export function add(items, name, price, quantity = 1) {
  return [...items, { name, price, quantity }];
}

export function total(items) {
  return items.reduce((sum, item) => sum + item.price, 0);
}
