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

    let limit = try context.arguments.number(.limit, in: 0...Int.max) ?? .max
    let span = try searchedSpan(context)
    let format = try context.rowFormat(fields: RowFormat.occurrenceFields)

    var found: [Occurrence]
    if let span {
        found = try context.source.search(query, during: span, in: zone)
    } else {
        found = try context.source.search(query, at: context.now, in: zone)
    }
    found = Array(found.prefix(limit))

    if let format {
        try format.write(found, to: context.console)
    } else if context.wantsJSON {
        try context.console.write(jsonArray: found) { JSON($0, in: zone) }
    } else {
        let toDos = try context.toDoSource.searchToDos(query, dueOn: span?.days, in: zone)
        try write(found, and: Array(toDos.prefix(limit)), in: context)
    }
}

private func write(_ occurrences: [Occurrence], and toDos: [ToDo], in context: Context) throws {
    let presentation = try context.presentation
    let events = presentation.searchResults(occurrences, for: context.arguments.joinedOperands)
    try context.console.write(events + presentation.section(toDos, at: context.now))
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
