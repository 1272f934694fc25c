import CalEvents
import CalKit
import Foundation
import TestSupport
import Testing

struct HostileCodingTests {
    private static let lines: [String] = ["UID:a", "DTSTAMP:20240101T000000Z", "DTSTART:20240701T090000Z", "SUMMARY:A"]
    private static let setting: String = #"{"offset":0,"isDaylight":false,"name":""}"#

    @Test(arguments: [
        #"{"time":"2014-02-30"}"#, #"{"time":"2014-09-02T25:00:00"}"#, #"{"time":"999999999999-01-01"}"#,
        #"{"time":"2014-09-02","zone":"UTC"}"#, #"{"time":"2014-09-02T09:00:00Z","zone":"UTC"}"#,
        #"{"time":"2014-09-02T09:00:00","zone":"Mars/Olympus"}"#, ##"{"time":"2014-09-02T09:00:00","zone":"#Own"}"##,
        #"{"time":"2014-09-02T09:00:00","zone":"europe/berlin"}"#, #"{"time":""}"#,
    ])
    func aBadTimeIsRefused(form: String) {
        #expect(throws: DecodingError.self) { try decoded(EventTime.self, from: form) }
    }

    @Test(arguments: [
        #""initial":{"offset":86400,"isDaylight":false,"name":""}"#,
        #""initial":\#(setting),"yearly":[{"month":3,"earliestDay":1,"secondOfDay":0,"to":\#(setting)}]"#,
        #""initial":\#(setting),"transitions":[{"at":9,"to":\#(setting)},{"at":1,"to":\#(setting)}]"#,
        #""initial":\#(setting),"transitions":[{"at":1e300,"to":\#(setting)}]"#,
    ])
    func badRulesOfAZoneAreRefused(rules: String) {
        #expect(throws: DecodingError.self) { try decoded(Zone.self, from: #"{"identifier":"A","rules":{\#(rules)}}"#) }
    }

    @Test(arguments: [
        #"{"mode":"single","days":["2014-09-02","2014-09-03"]}"#,
        #"{"mode":"range","days":["2014-09-02","2014-09-09"],"anchor":"2014-09-04"}"#,
        #"{"mode":"range","days":["2014-09-02","2014-09-09"],"limits":{"disabledDays":["2014-09-04"]}}"#,
        #"{"mode":"multiple","days":["2014-09-02"],"limits":{"maximumCount":-9223372036854775808}}"#,
    ])
    func aSelectionThatBreaksItsRulesIsRefused(form: String) {
        #expect(throws: DecodingError.self) { try decoded(DaySelection.self, from: form) }
    }

    @Test(arguments: [#""action":"A""#, #""action":"A","at":0,"afterEnd":{"seconds":0}"#])
    func anAlarmNeedsOneTrigger(members: String) {
        #expect(throws: DecodingError.self) { try decoded(Alarm.self, from: "{\(members)}") }
    }

    @Test(arguments: ["end": "2000-01-01T00:00:00Z", "lastDay": "9999-01-01", "firstDay": "2024-07-02"])
    func anOccurrenceMustAgreeWithItself(key: String, value: String) throws {
        let occurrence = EventSeries(try event(vevent(Self.lines.joined(separator: "\r\n"))))
            .nominalOccurrence(in: .utc)
        let form = try json(of: occurrence).replacing(try Regex(#""\#(key)":"[^"]*""#), with: #""\#(key)":"\#(value)""#)
        #expect(throws: DecodingError.self) { try decoded(Occurrence.self, from: form) }
    }

    @Test(arguments: ["SUMMARY:A": "SUMMARY:B", #""uid":"a""#: #""uid":"b""#])
    func aSourceThatWasChangedOrMixedUpIsRefused(old: String, new: String) throws {
        let form = try json(of: event(component("VEVENT", Self.lines))).replacing(old, with: new)
        #expect(throws: DecodingError.self) { try decoded(Event.self, from: form) }
    }

    @Test(arguments: [
        component("VEVENT", lines) + "\r\n" + vevent("UID:b", "DTSTART:20240101T000000Z"),
        component("VEVENT", lines) + "\r\nEND:VCALENDAR",
        "METHOD:CANCEL\r\n" + component("VEVENT", lines),
        component("VEVENT", lines + [component("X-BOX", [component("VTODO", ["UID:b"])])]),
        component("VEVENT", lines + ["UID:b"]),
        component("VEVENT", ["UID:a"]),
        component("VTODO", lines),
    ])
    func aForgedSourceIsNotStored(text: String) throws {
        let folder = try ScratchFolder()
        let store = EventStore(at: folder["store.db"])
        let forged = try forgery(text)

        let error = #expect(throws: ICSError.self) { try store.add(forged) }
        #expect(error?.description.contains("its decoded source") == true)
        #expect(try store.series(touching: Day.supported).isEmpty)
    }

    @Test func theMembersCountWhereTheSourceSaysMore() throws {
        let more = [
            "ATTENDEE:mailto:x@example.org", "X-MORE:1", component("VALARM", ["ACTION:AUDIO", "TRIGGER:PT0S"]),
        ]
        var file = ICSFile()
        try file.add(forgery(component("VEVENT", Self.lines + more)))

        #expect(try Export(of: file).text.contains(component("VEVENT", Self.lines)))
    }

    @Test func aSourceCannotRedefineAnIANAName() throws {
        let text = vevent("UID:a", "DTSTART;TZID=Europe/Berlin:20240701T090000")
        let form = try json(of: event(text)).replacing(#""zone":"Europe/Berlin""#, with: #""zone":"Asia/Tokyo""#)
        let forged = try decoded(Event.self, from: form)

        var file = ICSFile()
        #expect(throws: ICSError.self) { try file.add(forged) }
    }

    @Test(arguments: [
        "TZOFFSETTO:+0430": "TZOFFSETTO:+0930",
        "TZID:Island": "TZID:Other",
        "END:VTIMEZONE": #"END:VTIMEZONE","BEGIN:VEVENT","UID:b","DTSTART:20240101T000000Z","END:VEVENT"#,
    ])
    func aDefinitionThatIsNotTheZonesIsLeftOut(old: String, new: String) throws {
        let original = try event(islandZone + "\r\n" + vevent("UID:a", "DTSTART;TZID=Island:20240701T090000"))
        var file = ICSFile()
        try file.add(decoded(Event.self, from: json(of: original).replacing(old, with: new)))

        let export = try Export(of: file)
        let starts = try ICSFile(text: export.text).series(touching: Day.supported).map {
            $0.main?.start.date(for: .utc)
        }
        #expect(starts == [original.start.date(for: .utc)])
        #expect(!export.lines.contains("X-NOTE:kept"))
    }

    /// Puts extremes in the place of each number and each text, one at a time.
    @Test func whatDecodesCanBeUsed() throws {
        let form = try json(of: richEvent())
        let numbers = ["\(Int.max)", "\(Int.min)", "\(1 << 62)", "-1", "0", "366"]
        let texts = ["", #"END\r\nBEGIN:VEVENT"#, "END", "275000-01-01T00:00:00", "-275000-01-01T00:00:00Z"]

        var forms: [String] = []
        for match in form.matches(of: #/":(-?\d+)/#) {
            forms += numbers.map { form.replacingCharacters(in: match.1.startIndex..<match.1.endIndex, with: $0) }
        }
        for match in form.matches(of: #/":"([^"]*)"/#) {
            forms += texts.map { form.replacingCharacters(in: match.1.startIndex..<match.1.endIndex, with: $0) }
        }

        let events = forms.compactMap { try? decoded(Event.self, from: $0) }
        #expect(events.count > 100)
        #expect(events.count < forms.count)
        for event in events {
            try use(event)
        }
    }

    private func use(_ event: Event) throws {
        let days = Day(2024, 7, 1)...Day(2024, 7, 3)
        let viewer = event.start.zone ?? .utc
        let list = EventList([event])
        let shown = try list.agenda(for: days, in: viewer).occurrences
        #expect(Set(shown.map(\.id)).count == shown.count)
        _ = try list.reminders(on: days, in: viewer)
        _ = event.rules.map { $0.phrase() }

        var file = ICSFile(zones: Fixtures.zones)
        guard let saved = try? file.add(event) else { return }
        let editor = SeriesEditor(now: Date(timeIntervalSince1970: 0), zone: viewer)
        _ = try? editor.edit(saved, at: nil, scope: .all, EventChanges(summary: "B"))

        let lines = try Export(of: file).lines
        #expect(lines.count { $0 == "BEGIN:VEVENT" } == 1)
        #expect(lines.count { $0.hasPrefix("BEGIN:") } == lines.count { $0.hasPrefix("END:") })
    }

    private func richEvent() throws -> Event {
        let zone = try Fixtures.zones.zone(forSetting: "AAA-1BBB,M3.5.0,M10.5.0")
        let start = WallTime(Day(2024, 7, 1), hour: 9)
        var event = Event("A", start: .zoned(start, zone), end: .duration(EventDuration(days: 1, hours: 1)), uid: "a")
        event.rules = [RecurrenceRule(.monthly, until: .zoned(start.adding(seconds: 9_000_000), zone))]
        event.rules[0].weekdays = [RecurrenceRule.NthWeekday(.monday, ordinal: 1)]
        event.rules[0].months = [7]
        event.extraDates = [Event.ExtraDate(.utc(start), end: .time(.utc(start.adding(seconds: 60))))]
        event.excludedDates = [.utc(start.adding(seconds: 60))]
        event.lastModified = Date(timeIntervalSince1970: 0)
        event.attendees = [Participant(address: "b@example.org", name: "B")]
        event.otherProperties = [
            EventProperty(name: "X-A", parameters: [.init(name: "B", value: "c")], value: "VEVENT")
        ]

        event.alarms = [Alarm(before: EventDuration(days: 1)), Alarm(.at(zone.date(at: start)))]
        event.alarms[0].repeatCount = 2
        event.alarms[0].repeatInterval = EventDuration(hours: 5)
        return event
    }

    private func event(_ text: String) throws -> Event {
        try #require(ICSFile(text: vcalendar(text)).series(touching: Day.supported).first?.main)
    }

    /// The event of ``lines``, as decoded from someone who gave it another text and the check that goes with that.
    private func forgery(_ text: String) throws -> Event {
        var forged = try event(component("VEVENT", Self.lines))
        forged.origin.text = SourceText(Array((text + "\r\n").utf8), usage: ZoneUsage())
        return try Coder.json.copy(forged)
    }
}
