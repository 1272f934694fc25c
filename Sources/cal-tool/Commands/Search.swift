import CalKit
import CalTerminal

extension Option {
    fileprivate static let limit: Option = Option("limit", "N", help: "Only the first N events, and N to-dos")
}

extension Command {
    static let search: Command = Command(
        name: "search",
        summary: "Find events and to-dos by their text",
        operands: Operands("WORD…", count: 1...Int.max),
        options: [.from, .to, .limit, .format],
        details: """
            Every word must be in the title, place, description, categories or attendees;
            quote words that must stand together. Case and accents are ignored. A repeating
            event shows its next occurrence, or else its last; with dates, its first there.
            For to-dos as JSON or in a --format, use `cal-tool todo WORD…`.
            """,
        example: "search dentist --from today",
        run: searchEvents
    )
}

private func searchEvents(_ context: Context) throws {
    let zone = try context.zone
    let query = SearchQuery(allOf: context.arguments.operands)
    guard !query.isEmpty else { throw Failure.usage("search needs some text, as in `cal-tool search dentist`") }

    let limit = try context.arguments.number(.limit, in: 0...Int.max)
    let span = try searchedSpan(context)
    let format = try context.rowFormat(fields: RowFormat.occurrenceFields)

    let source = try context.source
    let choice = try span.map(OccurrenceChoice.first) ?? .nextOrLast(at: context.now)

    var output = try context.occurrenceOutput(format: format, listing: .found(context.arguments.joinedOperands))
    try source.search(query, choosing: choice, in: zone, limit: limit) { try output.write($0) }
    try output.finish()

    if format == nil, !context.wantsJSON {
        let toDos = try context.toDoSource.searchToDos(query, dueOn: span?.days, in: zone)
        try context.write(section: Array(toDos.prefix(limit ?? .max)))
    }
}

/// An end that is not given stays open.
private func searchedSpan(_ context: Context) throws -> DateParser.Span? {
    let dates = try context.dates
    guard let from = try context.arguments.value(of: .from, dates.span) else {
        guard let to = try context.arguments.value(of: .to, dates.span) else { return nil }
        return DateParser.Span(days: Day.supported.lowerBound...to.days.upperBound, end: to.end ?? to.start)
    }

    let open = DateParser.Span(days: from.days.lowerBound...Day.supported.upperBound, start: from.start)
    return try context.arguments.value(of: .to) { try dates.span(from: from, to: $0) } ?? open
}
