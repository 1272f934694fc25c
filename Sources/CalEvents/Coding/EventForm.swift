import CalDates
import CalSupport

extension Event: Codable {
    /// Decodes an event. Where its members and its source text differ, the members count.
    public init(from decoder: any Decoder) throws {
        self = try EventForm(from: decoder).value(ZoneFinder(decoder))
    }

    /// Encodes the members and the text that the event was read from, so that it is later written with the same lines.
    ///
    /// ```swift
    /// let data = try JSONEncoder().encode(event)
    /// try store.add(JSONDecoder().decode(Event.self, from: data))
    /// ```
    public func encode(to encoder: any Encoder) throws {
        try ZoneNamer.encode(to: encoder) { EventForm(self, $0) }
    }
}

/// The coded form of an ``Event``.
struct EventForm: Codable {
    private struct RecurrenceIDForm: Codable {
        let start: TimeForm
        let includesFuture: Bool
    }

    private struct ExtraDateForm: Codable {
        let start: TimeForm
        let end: EndForm?
    }

    /// Leaves room for edits to count on.
    private static let largestSequence: UInt = 1 << 62

    private let uid: String
    private let recurrenceID: RecurrenceIDForm?
    private let summary: String
    private let location: String?
    private let notes: String?
    private let url: String?
    private let categories: [String]?
    private let start: TimeForm
    private let end: EndForm?
    private let rules: [RuleForm]?
    private let extraDates: [ExtraDateForm]?
    private let excludedDates: [TimeForm]?
    private let exclusionRules: [RuleForm]?
    private let status: Event.Status?
    private let transparency: Event.Transparency?
    private let organizer: Participant?
    private let attendees: [Participant]?
    private let alarms: [AlarmForm]?
    private let sequence: Int?
    private let created: CodedDate?
    private let lastModified: CodedDate?
    private let stamp: CodedDate?
    private let otherProperties: [EventProperty]?
    private let ownAddresses: [String]?
    private let source: SourceForm?

    init(_ event: Event, _ zones: ZoneNamer) {
        uid = event.uid
        recurrenceID = event.recurrenceID.map { id in
            RecurrenceIDForm(start: TimeForm(id.time, zones), includesFuture: id.includesFuture)
        }
        summary = event.summary
        location = event.location
        notes = event.notes
        url = event.url
        categories = event.categories.unlessEmpty

        start = TimeForm(event.start, zones)
        end = event.end.map { EndForm($0, zones) }
        rules = event.rules.unlessEmpty?.map { RuleForm($0, zones) }
        extraDates = event.extraDates.unlessEmpty?.map { date in
            ExtraDateForm(start: TimeForm(date.start, zones), end: date.end.map { EndForm($0, zones) })
        }
        excludedDates = event.excludedDates.unlessEmpty?.map { TimeForm($0, zones) }
        exclusionRules = event.exclusionRules.unlessEmpty?.map { RuleForm($0, zones) }

        status = event.status
        transparency = event.transparency
        organizer = event.organizer
        attendees = event.attendees.unlessEmpty
        alarms = event.alarms.unlessEmpty?.map(AlarmForm.init)

        sequence = event.sequence
        created = event.created.map(CodedDate.init)
        lastModified = event.lastModified.map(CodedDate.init)
        stamp = event.stamp.map(CodedDate.init)
        otherProperties = event.otherProperties.unlessEmpty

        // The owner's other addresses are nobody's business, and change nothing about this event.
        let people = event.attendees + [event.organizer].compactMap(\.self)
        ownAddresses = Set(people.filter(event.origin.owner.contains).map(\.addressKey)).sorted().unlessEmpty
        source = event.origin.text.map { SourceForm($0, uid: event.uid, zones) }
    }

    func value(_ zones: ZoneFinder) throws -> Event {
        var event = try Event(summary, start: start.value(zones), end: end?.value(zones), uid: uid)
        event.recurrenceID = try recurrenceID.map { id in
            Event.RecurrenceID(try id.start.value(zones), includesFuture: id.includesFuture)
        }
        event.location = location
        event.notes = notes
        event.url = url
        event.categories = categories ?? []

        event.rules = try rules?.map { try $0.value(zones) } ?? []
        event.extraDates = try (extraDates ?? []).map { date in
            try Event.ExtraDate(date.start.value(zones), end: date.end?.value(zones))
        }
        event.excludedDates = try excludedDates?.map { try $0.value(zones) } ?? []
        event.exclusionRules = try exclusionRules?.map { try $0.value(zones) } ?? []

        event.status = status
        event.transparency = transparency
        event.organizer = organizer
        event.attendees = attendees ?? []
        event.alarms = try alarms?.map { try $0.value(for: zones.decoder) } ?? []

        event.sequence = sequence ?? 0
        guard event.sequence.magnitude <= Self.largestSequence else {
            throw zones.decoder.refusal("the event \(uid.quoted) has the sequence \(event.sequence); give a lower one")
        }
        event.created = created?.date
        event.lastModified = lastModified?.date
        event.stamp = stamp?.date
        event.otherProperties = otherProperties ?? []

        event.origin.owner = OwnAddresses(ownAddresses ?? [])
        event.origin.text = try source?.value(uid: uid, zones)
        return event
    }
}
