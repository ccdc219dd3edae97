from dataclasses import dataclass, field


@dataclass
class Order:
    customer: str
    lines: list = field(default_factory=list)
    promo: str = None

    def add(self, variety, kg):
        # TODO: merge lines of the same variety
        self.lines.append((variety, kg))
