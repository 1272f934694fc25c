import CalDates
import CalEvents
import CalICS
import CalStore
import Foundation
import TestSupport

/// Makes random edits to the series of a store, and the same to a plain list of their occurrences.
struct RandomEdits {
    private struct Plain {
        var uid: String
        /// The zone in which its series keeps its time of day.
        let clock: Zone
        /// A monthly or yearly series that moves by days keeps its pattern, which a plain list cannot follow.
        let followsPattern: Bool
        var start: Date
        var length: Int
        var title: String
        var place: String?

        var description: String { "\(uid) \(start) \(length) \(title) \(place ?? "")" }
    }

    static let calendar: String = Fixtures.calendar(
        """
        UID:week\nSUMMARY:a\nDTSTART;TZID=Europe/Berlin:20140901T120000\nDURATION:PT1H\nX-KEEP;A=b:c
        RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH,SU;COUNT=40\nEXDATE;TZID=Europe/Berlin:20140915T120000
        """,
        """
        UID:day\nSUMMARY:b\nDTSTART;TZID=Europe/Berlin:20141001T130000\nDTEND;TZID=Europe/Berlin:20141001T133000
        RRULE:FREQ=DAILY;UNTIL=20141115T000000Z\nRDATE:20141201T130000Z
        """,
        "UID:day\nSUMMARY:c\nRECURRENCE-ID;RANGE=THISANDFUTURE:20141020T110000Z\nDTSTART:20141020T120000Z\nDURATION:PT2H",
        "UID:date\nSUMMARY:d\nDTSTART;VALUE=DATE:20140902\nRRULE:FREQ=WEEKLY;UNTIL=20150401",
        "UID:float\nSUMMARY:e\nDTSTART:20140903T140000\nDURATION:PT15M\nRRULE:FREQ=DAILY;INTERVAL=3;COUNT=30",
        """
        UID:month\nSUMMARY:f\nDTSTART;TZID=Europe/Berlin:20140909T120000\nDURATION:PT1H
        RRULE:FREQ=MONTHLY;BYDAY=2TU;COUNT=20
        """,
        "UID:both\nSUMMARY:g\nDTSTART:20140901T120000\nRRULE:FREQ=DAILY;INTERVAL=4;COUNT=9\nRRULE:FREQ=WEEKLY;COUNT=9")

    private let store: EventStore
    private let zone: Zone
    private var random: SeededGenerator
    private var list: [Plain] = []
    private var number = 0

    init(on store: EventStore, seed: Int) throws {
        self.store = store
        zone = try Fixtures.zone("Europe/Berlin")
        random = SeededGenerator(seed: seed)

        let mains = try store.series(touching: Day.supported).compactMap(\.main)
        list = try occurrences(in: store).map { occurrence in
            plain(occurrence, main: mains.first { $0.uid == occurrence.event.uid })
        }
    }

    var expected: [String] { list.map(\.description).sorted() }

    func listing(of source: some EventSource) throws -> [String] {
        try occurrences(in: source).map { plain($0).description }.sorted()
    }

    /// Says what it did. Gives `nil` if it made no edit: for an occurrence that starts with another of its series, or
    /// for a move that is rightly refused.
    mutating func makeOne() throws -> String? {
        number += 1
        guard !list.isEmpty else { return nil }

        let chosen = random.pick(list)
        let twins = try occurrences(in: store).filter { $0.event.uid == chosen.uid && $0.start == chosen.start }
        guard twins.count == 1 else { return nil }

        let scope = random.pick([EditScope.this, .this, .this, .following, .following, .all])
        let reached = list.indices.filter { index in
            let start = list[index].start
            let isInScope = scope == .all || start == chosen.start || (scope == .following && start > chosen.start)
            return list[index].uid == chosen.uid && isInScope
        }

        let action = random.int(0...9)
        let step = "edit \(number): \(scope) \(action) at \(chosen.description)"
        if action <= 1, scope == .this || random.oneIn(4) {
            try store.perform(.delete(Change.Target(twins[0], scope: scope)), ChangeOptions(zone: zone))
            list = list.indices.filter { !reached.contains($0) }.map { list[$0] }
            return step
        }
        let shift = action >= 5 ? randomShift(of: twins[0], byDays: scope == .this || !chosen.followsPattern) : 0
        return try change(twins[0], chosen, scope: scope, reaching: reached, by: shift, resizes: action % 3 == 0)
            ? step : nil
    }

    private mutating func randomShift(of occurrence: Occurrence, byDays: Bool) -> Int {
        (byDays ? random.int(-6...6) * .day : 0) + (occurrence.isAllDay ? 0 : random.int(-2...2) * 15 * .minute)
    }

    private mutating func change(
        _ occurrence: Occurrence, _ chosen: Plain, scope: EditScope, reaching reached: [Int], by shift: Int,
        resizes: Bool
    ) throws -> Bool {
        let setsTitle = random.oneIn(2)
        let length = resizes ? random.int(1...3) * (occurrence.isAllDay ? .day : 20 * .minute) : nil
        func edited(_ plain: Plain) -> Plain {
            var plain = plain
            plain.start = plain.clock.date(at: plain.clock.wallTime(at: plain.start).adding(seconds: shift))
            plain.length = length ?? plain.length
            plain.title = setsTitle ? "t\(number)" : plain.title
            plain.place = setsTitle ? plain.place : "p\(number)"
            return plain
        }

        var changes = setsTitle ? EventChanges(summary: "t\(number)") : EventChanges(location: "p\(number)")
        changes.end = length.map { .duration(EventDuration(seconds: $0)) }
        if shift != 0 {
            let start = edited(chosen).start
            changes.start = occurrence.isAllDay ? .allDay(Day(start, in: zone)) : EventTime(start, in: zone)
        }

        let staying = list.indices.filter { list[$0].uid == chosen.uid && !reached.contains($0) }
        let overlaps = scope == .following && staying.contains { list[$0].start > edited(chosen).start }
        do {
            let change = Change.edit(Change.Target(occurrence, scope: scope), TypedChanges(details: changes))
            let effect = try store.perform(change, ChangeOptions(zone: zone))
            for index in reached {
                list[index] = edited(list[index])
                list[index].uid = effect.events[0].after.last?.uid ?? ""
            }
            return true
        } catch let error as EventError where overlaps && error.description.contains("which stays") {
            return false
        }
    }

    private func occurrences(in source: some EventSource) throws -> [Occurrence] {
        try source.agenda(for: Day(2013, 1, 1)...Day(2018, 1, 1), in: zone).occurrences
    }

    private func plain(_ occurrence: Occurrence, main: Event? = nil) -> Plain {
        Plain(
            uid: occurrence.event.uid, clock: main?.start.zone ?? zone,
            followsPattern: main?.rules.contains { [.monthly, .yearly].contains($0.frequency) } ?? false,
            start: occurrence.start,
            length: occurrence.isAllDay ? occurrence.days.count * .day : occurrence.instants.count,
            title: occurrence.summary, place: occurrence.location)
    }
}

/// A series with the things that edits get wrong: a start off its rule, periods, overrides that the rule does not give
/// or that change all later occurrences, and times in other zones.
struct AwkwardSeries {
    /// Their instances are at least four days apart, more than a THISANDFUTURE override moves them.
    private static let rules = [
        "WEEKLY;COUNT=9", "WEEKLY;BYDAY=TH;UNTIL=20150120T000000Z", "DAILY;INTERVAL=5;COUNT=8",
        "WEEKLY;INTERVAL=2;BYDAY=MO,FR;COUNT=10", "MONTHLY;BYDAY=2TU;COUNT=8", "YEARLY;BYMONTHDAY=2;COUNT=10",
        "MONTHLY;BYMONTHDAY=-1;UNTIL=20150801T000000Z",
    ]
    private static let forms = [":%@Z", ";TZID=Europe/Berlin:%@", ";TZID=America/New_York:%@", ":%@"]

    let text: String

    init(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let isAllDay = random.oneIn(6)
        let form = random.pick(Self.forms)
        func at(_ day: Day, hour: Int = 10, form: String = form) -> String {
            let date = day.description.replacing("-", with: "")
            return isAllDay ? ";VALUE=DATE:" + date : form.replacing("%@", with: "\(date)T\(hour)0000")
        }

        let start = Day(2014, 10, random.int(3...28))
        var main = "UID:s\nSUMMARY:main\nDTSTART\(at(start))\nRRULE:FREQ=\(random.pick(Self.rules))"
        main += isAllDay ? "" : random.pick(["\nDURATION:PT1H", "\nDTEND\(at(start, hour: 11))"])
        let days = try Self.days(of: main)

        var overrides: [String] = []
        for (number, day) in days.dropFirst().shuffled(using: &random).prefix(5).enumerated() {
            let kind = random.pick(["moved", "excluded", "moved and excluded", "off the rule", "onwards", "period"])
            if kind.hasSuffix("excluded") {
                main += "\nEXDATE\(at(day))"
            }
            if kind == "period", !isAllDay {
                main += "\nRDATE;VALUE=PERIOD\(at(day + 2, hour: 15))/PT3H"
            } else if kind != "excluded" {
                let original = at(kind == "off the rule" ? day + 2 : day)
                let range = kind == "onwards" ? ";RANGE=THISANDFUTURE" : ""
                let moved = kind.hasPrefix("moved") ? day + random.int(-9...9) : day
                let ownForm = kind == "onwards" || form == ":%@" ? form : random.pick(Array(Self.forms.dropLast()))
                overrides.append(
                    "UID:s\nSUMMARY:\(kind) \(number)\nLOCATION:\(number)\nRECURRENCE-ID\(range)\(original)\n"
                        + "DTSTART\(at(moved, hour: 11 + number, form: ownForm))\(isAllDay ? "" : "\nDURATION:PT45M")")
            }
        }

        let events = ([main] + overrides).map { "BEGIN:VEVENT\nDTSTAMP:20140101T000000Z\n\($0)\nEND:VEVENT\n" }
        text = "BEGIN:VCALENDAR\n\(events.joined())END:VCALENDAR\n"
    }

    private static func days(of main: String) throws -> [Day] {
        let file = try ICSFile([ICSInput(Fixtures.calendar(main).utf8)], zones: Fixtures.zones)
        return try file.agenda(for: Day(2014, 1, 1)...Day(2016, 1, 1), in: .utc).occurrences.map(
            \.originalStart.wallTime.day)
    }
}
