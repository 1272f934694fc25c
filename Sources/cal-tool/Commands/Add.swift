import CalKit
import CalSupport

extension Command {
    static let add: Command = Command(
        name: "add", summary: "Add an event", operands: Operands("TITLE", count: 1...1),
        options: Option.eventFields + [.dryRun],
        details: """
            --start is needed. With a time, the event is in your zone and lasts an hour
            unless you say otherwise; --end 10:30 is on the start's day. With no time it is
            all-day, and --end DAY is its last day, which is included.
            """,
        example: "add Stand-up --start 'monday 9:00' --duration 15m --repeat weekdays"
    ) { context in
        let (arguments, store, zone) = (context.arguments, try context.storeToChange(), try context.zone)
        guard arguments.has(.start) else {
            throw Failure.usage("add needs --start, such as `--start friday` or `--start 2014-09-02T09:30`")
        }
        let event = try context.editor.makeEvent(arguments.operands[0], typed: context.typedChanges())
        let (calendar, isDryRun) = (try context.targetCalendar() ?? CalendarInfo.defaultName, arguments.has(.dryRun))
        var series = EventSeries(event, calendar: calendar)
        let warnings = try context.warnings(aboutNew: series)
        if !isDryRun { series = try store.add(event, to: calendar) }
        for warning in warnings { context.console.note("cal-tool: " + warning) }
        guard let first = series.nominalOccurrence(in: zone) else { return }
        guard !context.wantsJSON else { return try context.console.write(json: JSON(first, in: zone)) }
        let rules = event.rules.map { "; repeats " + $0.phrase(in: zone) }.joined()
        try context.console.say(
            "\(isDryRun ? "Would add" : "Added") \(event.summary.quoted) to \(series.calendar.quoted)"
                + "\(isDryRun ? "" : " as " + series.id): \(try context.when(first))\(rules).")
    }
}

extension Context {
    fileprivate func warnings(aboutNew series: EventSeries) throws -> [String] {
        var warnings: [String] = []
        if let day = series.main?.start.wallTime.day, let weekdays = series.main?.rules.first?.weekdays,
            !weekdays.isEmpty, !weekdays.contains(where: { $0.weekday == day.weekday })
        {
            warnings.append("the start, \(day), is not on one of the rule's weekdays, so it is an extra occurrence")
        }
        // Here --calendar says where the event goes, and its owner is busy in the others too.
        let conflicts = try allEvents.conflicts(with: series, in: zone)
        warnings += try conflicts.prefix(3).map { "it overlaps \($0.summary.quoted) (\($0.seriesID)): \(try when($0))" }
        if conflicts.count > 3 {
            warnings.append("it overlaps \((conflicts.count - 3).counted("more occurrence")); see `cal-tool conflicts`")
        }
        return warnings
    }
}
