import CalKit
import CalSupport
import CalTerminal

// `list`, `next` and `search`: the commands that print a row for each occurrence.

extension Option {
    fileprivate static let limit = Option("limit", "N", help: "Only the first N occurrences")
    fileprivate static let searchLimit = Option("limit", "N", help: "Only the first N events, and N to-dos")
    fileprivate static let within = Option("within", "LENGTH", help: "How far to look ahead; else a week")
    fileprivate static let withAllDay = Option("all-day", help: "Count all-day events too")
}

extension Command {
    static let list = Command(
        name: "list",
        summary: "List what is on, day by day",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.from, .to, .limit, .filter, .format, .csv],
        details: """
            Without dates, it lists seven days from today. It also takes 'next week',
            FIRST/LAST, and times: --from now leaves out what is over.
            """,
        example: "list --from today --to +2w",
        run: listOccurrences
    )

    static let next = Command(
        name: "next",
        summary: "Print what is on now or comes next, for a status bar",
        operands: Operands("[N]", count: 0...1),
        options: [.within, .withAllDay, .filter, .format],
        details: "It prints one line, or up to N, and nothing if there is nothing.",
        example: "next --within 2h --format '{summary} {until}'",
        run: printUpcoming
    )

    static let search = Command(
        name: "search",
        summary: "Find events and to-dos by their text",
        operands: Operands("WORD…", count: 1...Int.max),
        options: [.from, .to, .searchLimit, .filter, .format, .csv],
        details: """
            Every word must be in the title, place, description, categories or attendees;
            quote words that must stand together. Case and accents are ignored. A repeating
            event shows its next occurrence, or else its last; with dates, its first there.
            For to-dos as JSON, CSV or in a --format, use `cal-tool todo WORD…`.
            """,
        example: "search dentist --from today",
        run: searchEvents
    )
}

private func listOccurrences(_ context: Context) throws {
    let limit = try context.arguments.number(.limit, in: 0...Int.max)
    let format = try RowFormat<OccurrenceJSON>(context)
    let events = try context.events
    var sweep = try AgendaSweep(during: context.chosenSpan(), in: context.zone, limit: limit)

    do {
        try stream(.agenda(sweep.days), format: format, in: context) { write in
            try sweep.run(over: events) { try write($0) }
        }
    } catch let error as FileError where error.isClosedPipe {
        // The part that was read may lack occurrences too.
        context.console.report(cutShort: sweep.cutShort)
        throw error
    }
    context.console.report(cutShort: sweep.cutShort)
}

private func printUpcoming(_ context: Context) throws {
    let typedCount = context.arguments.operands.first ?? "1"
    guard let count = Int(typedCount), count >= 0 else {
        throw Failure.usage("next takes a number of events, such as 3, not \(typedCount.quoted)")
    }
    let reach = try context.arguments.value(of: .within, EventDuration.init(parsing:)) ?? EventDuration(days: 7)
    let format = try RowFormat<OccurrenceJSON>(context)
    let now = try context.now
    let zone = try context.zone

    let upcoming = try context.events.upcoming(
        at: now, within: reach, in: zone, includingAllDay: context.arguments.has(.withAllDay), limit: count)
    context.console.report(cutShort: upcoming.cutShort)

    if let format {
        try format.write(upcoming)
    } else if context.wantsJSON {
        try context.console.write(jsonArray: upcoming) { OccurrenceJSON($0, in: zone) }
    } else {
        for occurrence in upcoming {
            let timing = try RowTiming(occurrence, in: context)
            try context.console.say("\(timing.dayAndTime) \(occurrence.summary) (\(timing.until))")
        }
    }
}

private func searchEvents(_ context: Context) throws {
    let zone = try context.zone
    let query = SearchQuery(allOf: context.arguments.operands)
    guard !query.isEmpty else { throw Failure.usage("search needs some text, as in `cal-tool search dentist`") }

    let limit = try context.arguments.number(.searchLimit, in: 0...Int.max)
    let span = try searchedSpan(context)
    let format = try RowFormat<OccurrenceJSON>(context)
    let events = try context.events
    let choice = try span.map(OccurrenceChoice.first) ?? .nextOrLast(at: context.now)

    try stream(.found(context.arguments.joinedOperands), format: format, in: context) { write in
        try events.search(query, choosing: choice, in: zone, limit: limit) { try write($0) }
    }

    if format == nil, !context.wantsJSON {
        let toDos = try context.toDos.searchToDos(query, dueOn: span?.days, in: zone)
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

/// Prints the batches of occurrences as `find` hands them over: in the `format`, as JSON, or as text of that `kind`.
private func stream(
    _ kind: Listing.Kind, format: RowFormat<OccurrenceJSON>?, in context: Context,
    find: (_ write: ([Occurrence]) throws -> Void) throws -> Void
) throws {
    if let format {
        try find { try format.write($0) }
    } else if context.wantsJSON {
        var array = OccurrenceArrayWriter(console: context.console, zone: try context.zone)
        try find { try array.write($0) }
        try array.finish()
    } else {
        var listing = Listing(kind, presentation: try context.presentation)
        try find { try listing.add($0, writing: context.console.write) }
        try listing.finish(writing: context.console.write)
    }
}
