import CalDates
import CalSupport

extension EventSeries: Codable {
    /// Decodes a series, with the ID that it had.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: MemberKey.self)
        let zones = try ZoneFinder(decoder)

        var main: Event?
        if container.contains("main"), try !container.decodeNil(forKey: "main") {
            main = try Event(from: container.nestedContainer(keyedBy: MemberKey.self, forKey: "main"), zones)
        }

        var overrides: [Event] = []
        if container.contains("overrides"), try !container.decodeNil(forKey: "overrides") {
            var list = try container.nestedUnkeyedContainer(forKey: "overrides")
            while !list.isAtEnd {
                overrides.append(try Event(from: list.nestedContainer(keyedBy: MemberKey.self), zones))
            }
        }

        try self.init(
            id: container.decode(String.self, forKey: "id"),
            calendar: container.decode(String.self, forKey: "calendar"),
            main: main, overrides: overrides)
    }

    /// Encodes the ID, the calendar and the events.
    public func encode(to encoder: any Encoder) throws {
        try ZoneNamer.encode(to: encoder) { zones in
            var container = encoder.container(keyedBy: MemberKey.self)
            try container.encode(id, forKey: "id")
            try container.encode(calendar, forKey: "calendar")
            if let main {
                try main.encode(into: container.nestedContainer(keyedBy: MemberKey.self, forKey: "main"), zones)
            }
            guard !overrides.isEmpty else { return }

            var list = container.nestedUnkeyedContainer(forKey: "overrides")
            for event in overrides {
                try event.encode(into: list.nestedContainer(keyedBy: MemberKey.self), zones)
            }
        }
    }
}

extension Occurrence: Codable {
    /// Decodes an occurrence as its viewer saw it, with the same ``id``.
    public init(from decoder: any Decoder) throws {
        let zones = try ZoneFinder(decoder)
        let container = try decoder.container(keyedBy: MemberKey.self)
        let event = try Event(from: container.nestedContainer(keyedBy: MemberKey.self, forKey: "event"), zones)
        self = try OccurrenceForm(from: decoder).value(of: event, zones)
    }

    /// Encodes the times, the days and the whole event.
    public func encode(to encoder: any Encoder) throws {
        try ZoneNamer.encode(to: encoder) { zones in
            try OccurrenceForm(self, zones).encode(to: encoder)
            var container = encoder.container(keyedBy: MemberKey.self)
            try event.encode(into: container.nestedContainer(keyedBy: MemberKey.self, forKey: "event"), zones)
        }
    }
}

/// The coded form of an ``Occurrence``, but for its event.
private struct OccurrenceForm: Codable {
    /// Two clocks differ by less than this many days.
    private static let slack = 2

    let seriesID: String
    let calendar: String
    let start: CodedDate
    let end: CodedDate
    let isAllDay: Bool
    let firstDay: CodedDay
    let lastDay: CodedDay
    let originalStart: TimeForm
    let instance: TimeForm?

    init(_ occurrence: Occurrence, _ zones: ZoneNamer) {
        seriesID = occurrence.seriesID
        calendar = occurrence.calendar
        start = CodedDate(occurrence.start)
        end = CodedDate(occurrence.end)
        isAllDay = occurrence.isAllDay
        firstDay = CodedDay(occurrence.days.lowerBound)
        lastDay = CodedDay(occurrence.days.upperBound)
        originalStart = TimeForm(occurrence.originalStart, zones)
        instance = occurrence.id.instance.map { TimeForm($0, zones) }
    }

    func value(of event: Event, _ zones: ZoneFinder) throws -> Occurrence {
        let first = Instant(start.date)
        let last = Instant(end.date)
        guard first <= last, firstDay.day <= lastDay.day else {
            throw zones.decoder.refusal("the occurrence ends before it starts; give a later end")
        }
        guard Self.canLie(first, on: firstDay.day), Self.canLie(last, on: lastDay.day) else {
            throw zones.decoder.refusal("the occurrence's days must be those of its times, in the years 1 to 9999")
        }

        let named = try instance.map { Occurrence.Instance.at(try $0.value(zones)) }
        let subject = Occurrence.Subject(event, seriesID: seriesID, calendar: calendar, instance: named ?? .only)
        return Occurrence(
            subject, instants: first..<last, isAllDay: isAllDay, days: firstDay.day...lastDay.day,
            originalStart: try originalStart.value(zones))
    }

    /// Whether `instant` is on `day`, or at its end, for some viewer.
    private static func canLie(_ instant: Instant, on day: Day) -> Bool {
        let isNearSupported = abs(day - day.clamped(to: Day.supported)) <= slack
        return isNearSupported && abs(instant.wallTime(offset: 0).day - day) <= slack
    }
}
