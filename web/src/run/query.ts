/** Matches lower-case text that holds every word of the query. A query is text, never a pattern. */
export function matcher(query: string): (lowerCaseText: string) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}
