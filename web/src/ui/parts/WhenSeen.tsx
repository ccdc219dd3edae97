import { type ReactNode, useEffect, useRef, useState } from 'react';

/** Renders its children once it has been scrolled to. A session may change thousands of files, and each diff is a request. */
export function WhenSeen({ children }: { children: ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    if (seen || !box.current) return;
    const observer = new IntersectionObserver((entries) => setSeen(entries.some((entry) => entry.isIntersecting)));
    observer.observe(box.current);
    return () => observer.disconnect();
  }, [seen]);
  return <div ref={box}>{seen && children}</div>;
}
