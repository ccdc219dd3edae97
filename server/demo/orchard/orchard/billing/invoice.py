"""Plain text invoices."""

from ..util.money import format_cents
from .pricing import bulk_discount, line_total, order_total
from .promo import promo_percent


def render(order):
    rows = [f"Invoice for {order.customer}"]
    for variety, kg in order.lines:
        note = f" (-{bulk_discount(kg)}%)" if bulk_discount(kg) else ""
        rows.append(f"{variety} {kg} kg {format_cents(line_total(variety, kg))}{note}")
    if order.promo:
        rows.append(f"Promo {order.promo} (-{promo_percent(order.promo)}%)")
    rows.append(f"Total {format_cents(order_total(order))}")
    return "\n".join(rows)
