export interface Line {
  variety: string;
  kg: number;
}

export async function placeOrder(lines: Line[], promo?: string): Promise<void> {
  // TODO: show server errors to the customer
  const query = promo ? "?promo=" + encodeURIComponent(promo) : "";
  await fetch("/api/orders" + query, { method: "POST", body: JSON.stringify(lines) });
}
