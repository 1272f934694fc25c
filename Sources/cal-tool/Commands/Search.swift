import CalKit
import CalTerminal

extension Command {
    static let search: Command = Command(
        name: "search",
        summary: "Find events by title, place, description or attendee",
        operands: Operands("TEXT", count: 1...Int.max),
        details: "Case and accents are ignored. A repeating event shows its next occurrence, or else its last.",
        example: "search dentist",
        run: searchEvents
    )
}

private func searchEvents(_ context: Context) throws {
    let zone = try context.zone
    let text = context.arguments.joinedOperands
    let query = SearchQuery(text)
    guard !query.isEmpty else { throw Failure.usage("search needs some text, as in `cal-tool search dentist`") }

    let found = try context.source.search(query, at: context.now, in: zone)

    if context.wantsJSON {
        try context.console.write(jsonArray: found) { JSON($0, in: zone) }
    } else {
        try context.console.write(context.presentation.searchResults(found, for: text))
    }
}
