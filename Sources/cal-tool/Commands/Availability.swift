import CalKit
import CalSupport
import CalSync
import CalTerminal
import Foundation

extension Option {
    fileprivate static let minLength = Option("duration", "LENGTH", help: "Only slots at least this long")
    fileprivate static let hours = Option(
        "hours", "FROM-TO", help: "Only these hours, such as 09:00-17:00, or all; else the setting")
    fileprivate static let weekdays = Option("weekdays", help: "Leave out the locale's weekend")
    fileprivate static let with = Option(
        "with", "WHO", kind: .path, help: "Someone who must be free too: a file, or an address; repeatable")
    fileprivate static let freeBusy = Option("ics", help: "Print your busy times as a VFREEBUSY, with no titles")
}

extension Command {
    static let free = Command(
        name: "free",
        summary: "Find free time",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.from, .to, .minLength, .hours, .weekdays, .with, .freeBusy, .filter],
        details: """
            What has passed of today is left out, unless --from gives a time. --with takes a
            calendar or free/busy file, or an address that your server is asked about. Time
            that is not known never counts as free.
            """,
        example: "free tomorrow --duration 1h --hours 09:00-17:00",
        run: listFreeTime
    )

    static let conflicts = Command(
        name: "conflicts",
        summary: "List busy events that overlap",
        operands: .date("[DAY|MONTH|YEAR]"),
        options: [.from, .to, .filter],
        details: "Without dates, it looks at seven days from today.",
        example: "conflicts --to +2w",
        run: listConflicts
    )
}

private func listFreeTime(_ context: Context) throws {
    let minLength = try context.arguments.value(of: .minLength, EventDuration.init(parsing:)) ?? EventDuration()
    let hours = try chosenHours(in: context)
    let span = try context.chosenSpan()
    let zone = try context.zone
    let daysOff = try context.arguments.has(.weekdays) ? context.locale.weekend : []
    let wantsICS = context.arguments.has(.freeBusy)

    let everyone = try CombinedSource([context.events] + otherPeople(during: span, hours: hours, in: context))
    let slots = try everyone.freeIntervals(
        during: span, in: zone, atLeast: minLength, within: hours, skipping: daysOff, now: wantsICS ? nil : context.now)
    context.console.report(cutShort: slots.cutShort)

    if wantsICS {
        let own = Availability(
            context.settings.ownAddresses.first ?? "", during: span.interval(in: zone), free: Array(slots))
        try context.write(message: own.icsText(now: context.now), field: "freeBusy")
    } else if context.wantsJSON {
        try context.console.write(jsonArray: slots) { slot in
            ["start": zone.timestamp(for: slot.start), "end": zone.timestamp(for: slot.end)]
        }
    } else {
        let allDay = try context.events.agenda(for: span.days, in: zone).occurrences.filter(\.isAllDay)
        try context.console.write(context.presentation.freeTime(slots, on: span.days, beside: allDay))
    }
}

/// What is known of the people whom `--with` names, and what the `--file`s leave unknown.
private func otherPeople(during span: DateParser.Span, hours: DailyHours?, in context: Context) throws
    -> [any EventSource]
{
    let zone = try context.zone
    let interval = span.interval(in: zone)
    var sources: [any EventSource] = []

    func add(_ availabilities: [Availability], of file: String) throws {
        for availability in availabilities {
            sources.append(availability)
            guard let gap = availability.unknown(during: interval).first else { continue }

            let what =
                "\(file) does not say when \(availability.name.isEmpty ? "its owner" : availability.name) is busy"
            guard gap != interval else { throw Failure.failed("\(what) on those days; ask for a newer file") }
            let ends = [gap.start, gap.end].map(zone.timestamp(for:))
            context.console.warn("\(what) from \(ends[0]) to \(ends[1]), so that is not listed as free")
        }
    }

    if let files = try context.source as? ICSFile {
        try add(files.availabilities(in: zone), of: "--file")
    }

    var addresses: [String] = []
    for who in context.arguments.values(of: .with) {
        if FileSystem.kind(of: who) == nil, !who.contains("/"), !who.hasSuffix(".ics"),
            let person = try? Participant(parsing: who)
        {
            addresses.append(person.email)
            continue
        }

        let file = try ICSFile(context.load([who]), zones: context.zones, clock: context.clock)
        context.console.report(file.report)
        guard file.report.skipped == 0,
            !file.report.warnings.contains(where: { [.notACalendar, .cutOff].contains($0.kind) })
        else {
            throw Failure.failed(
                "some of \(who) cannot be read, so free time is unknown; repair it, or ask for another")
        }
        sources.append(file)
        try add(file.availabilities(in: zone), of: who)
    }
    guard !addresses.isEmpty else { return sources }

    // Hours that pass midnight reach into the next day.
    let reach = DateInterval(
        start: zone.date(at: WallTime(span.days.lowerBound)), end: interval.end + (hours == nil ? 0 : 86400))
    let remotes = try context.storeToSync().schedulingRemotes()
    let answers = try context.synchronize(remotes: remotes) { [addresses] in
        try await $0.availability(of: addresses, during: reach)
    }
    guard answers.unknown.isEmpty else {
        let cause = remotes.isEmpty ? "no server that you are connected to can tell" : "your server cannot tell"
        throw Failure.failed(
            "\(cause) when \(answers.unknown.listed("or")) is busy; ask for a file, such as `cal-tool free --ics` gives"
        )
    }
    return sources + answers.known
}

/// `nil` is the whole day. The setting says when the owner looks for time, which is nothing to give out.
private func chosenHours(in context: Context) throws -> DailyHours? {
    guard let text = context.arguments[.hours] else {
        return context.arguments.has(.freeBusy) ? nil : context.settings.hours
    }
    guard text != "all" else { return nil }

    guard let hours = DailyHours(text) else {
        throw Failure.usage("--hours takes two different times, such as 09:00-17:00, not \(text.quoted)")
    }
    return hours
}

private func listConflicts(_ context: Context) throws {
    let span = try context.chosenSpan()
    let zone = try context.zone

    let conflicts = try context.events.conflicts(during: span, in: zone)
    context.console.report(cutShort: conflicts.cutShort)

    if context.wantsJSON {
        try context.console.write(jsonArray: conflicts) { conflict in
            ["first": OccurrenceJSON(conflict.first, in: zone), "second": OccurrenceJSON(conflict.second, in: zone)]
        }
    } else {
        try context.console.write(context.presentation.conflicts(conflicts, on: span.days))
    }
}
