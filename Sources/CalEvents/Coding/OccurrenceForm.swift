import CalDates
import CalSupport

extension Occurrence: Codable {
    /// Decodes an occurrence as its viewer saw it, with the same ``id``.
    public init(from decoder: any Decoder) throws {
        self = try OccurrenceForm(from: decoder).value(ZoneFinder(decoder))
    }

    /// Encodes the times, the days and the whole event.
    public func encode(to encoder: any Encoder) throws {
        try ZoneNamer.encode(to: encoder) { OccurrenceForm(self, $0) }
    }
}

private struct OccurrenceForm: Codable {
    /// Two clocks differ by less than this many days.
    private static let slack: Int = 2

    let seriesID: String
    let calendar: String
    let start: CodedDate
    let end: CodedDate
    let isAllDay: Bool
    let firstDay: CodedDay
    let lastDay: CodedDay
    let originalStart: TimeForm
    let instance: TimeForm?
    let event: EventForm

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
        event = EventForm(occurrence.event, zones)
    }

    func value(_ zones: ZoneFinder) throws -> Occurrence {
        let first = Instant(start.date)
        let last = Instant(end.date)
        guard first <= last, firstDay.day <= lastDay.day else {
            throw zones.decoder.refusal("the occurrence ends before it starts; give a later end")
        }
        guard Self.canLie(first, on: firstDay.day), Self.canLie(last, on: lastDay.day) else {
            throw zones.decoder.refusal("the occurrence's days must be those of its times, in the years 1 to 9999")
        }

        let named = try instance.map { Occurrence.Instance.at(try $0.value(zones)) }
        let subject = Occurrence.Subject(
            try event.value(zones), seriesID: seriesID, calendar: calendar, instance: named ?? .only)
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
