import CalDates
import Foundation

/// One `VEVENT`: a single event, the main event of a series, or a change to one occurrence of a series.
///
/// An event that was read from a file remembers its text. When it is written again, only the lines behind the
/// values that you changed are replaced.
///
/// ```swift
/// var event = Event("Stand-up", start: .zoned(WallTime(Day(2014, 9, 2), hour: 9), berlin))
/// event.end = .duration(EventDuration(minutes: 15))
/// event.rules = [RecurrenceRule(.weekly)]
/// ```
public struct Event: Hashable, Sendable {
    /// Whether an event is going to happen.
    public enum Status: String, Hashable, Codable, Sendable {
        case tentative, confirmed, cancelled
    }

    /// Whether an event takes up time.
    public enum Transparency: String, Hashable, Codable, Sendable {
        case opaque, transparent
    }

    /// Names the occurrence that an event replaces.
    public struct RecurrenceID: Hashable, Sendable {
        /// When the series would have had the occurrence start.
        public var time: EventTime
        /// Whether the change carries on to later occurrences: `RANGE=THISANDFUTURE`.
        public var includesFuture: Bool

        /// Names the occurrence that would have started at `time`.
        public init(_ time: EventTime, includesFuture: Bool = false) {
            self.time = time
            self.includesFuture = includesFuture
        }
    }

    /// An occurrence beside those of the rules: an `RDATE`.
    public struct ExtraDate: Hashable, Sendable {
        /// When it starts.
        public var start: EventTime
        /// Its own end, or `nil` if it is as long as the others.
        public var end: EventEnd?

        /// An extra occurrence.
        public init(_ start: EventTime, end: EventEnd? = nil) {
            self.start = start
            self.end = end
        }
    }

    /// What a series and its overrides share, and what identifies them between programs.
    public var uid: String
    /// The occurrence that this event replaces, if it is an override.
    public var recurrenceID: RecurrenceID?

    /// The title.
    public var summary: String
    /// The place.
    public var location: String?
    /// The `DESCRIPTION`.
    public var notes: String?
    /// A link to more about the event.
    public var url: String?
    /// The labels that the event carries.
    public var categories: [String] = []

    /// The start, which also decides whether the event is all-day.
    public var start: EventTime
    /// The end. Without one, an all-day event lasts a day and a timed event ends at its start.
    public var end: EventEnd?
    /// The rules by which the event repeats.
    public var rules: [RecurrenceRule] = []
    /// Occurrences beside those of the rules.
    public var extraDates: [ExtraDate] = []
    /// Occurrences that are left out. A date leaves out that whole day.
    public var excludedDates: [EventTime] = []
    /// Rules whose instances are left out.
    public var exclusionRules: [RecurrenceRule] = []

    /// Whether the event is going to happen, if it says.
    public var status: Status?
    /// Whether the event takes up time, if it says.
    public var transparency: Transparency?
    /// Who called the meeting.
    public var organizer: Participant?
    /// Who is invited.
    public var attendees: [Participant] = []
    /// The reminders.
    public var alarms: [Alarm] = []

    /// The revision. Of two versions of an event, the one with the higher number counts.
    public var sequence = 0
    /// When the event was made.
    public var created: Date?
    /// When the event was last changed.
    public var lastModified: Date?
    /// When this copy was written: `DTSTAMP`.
    public var stamp: Date?

    /// The properties that have no member of their own, as they were written.
    public var otherProperties: [EventProperty] = []
    package var origin = EventOrigin()

    /// A new event, with a new random `uid` unless you give one.
    public init(_ summary: String, start: EventTime, end: EventEnd? = nil, uid: String = UUID().uuidString) {
        self.uid = uid
        self.summary = summary
        self.start = start
        self.end = end
    }

    /// An event whose members are about to be decoded.
    package init(uid: String) {
        self.init("", start: .utc(WallTime(seconds: 0)), uid: uid)
    }

    /// Whether the event has dates rather than times.
    public var isAllDay: Bool { start.isAllDay }

    /// Whether the event has a rule or extra dates. An override never repeats, whatever it carries.
    public var repeats: Bool { recurrenceID == nil && !(rules.isEmpty && extraDates.isEmpty) }

    /// Whether the event blocks time: a timed one unless it is transparent, an all-day one only if it is opaque.
    public var isBusy: Bool {
        guard status != .cancelled, !isDeclined else { return false }
        guard let transparency else { return !isAllDay }
        return transparency == .opaque
    }

    /// How long the event lasts for someone in `viewer`'s zone.
    public func length(for viewer: Zone) -> EventDuration {
        start.length(until: end, viewer: viewer)
    }

    /// A version that does not say when it was changed counts as changed in 1970.
    package var revision: Revision {
        Revision(sequence: sequence, time: (lastModified ?? stamp).map(Instant.init) ?? Instant(seconds: 0))
    }

    /// The start of the instance that an override replaces, or else the event's own.
    var originalStart: EventTime { recurrenceID?.time ?? start }

    /// Whether it is a THISANDFUTURE override.
    var includesFuture: Bool { recurrenceID?.includesFuture ?? false }
}

/// A line of an event as it is written in a file, unfolded but not unescaped.
public struct EventProperty: Hashable, Codable, Sendable {
    /// A `NAME=value` before the colon.
    public struct Parameter: Hashable, Codable, Sendable {
        /// The name, in upper case.
        public var name: String
        /// The value as written, with any quotes.
        public var value: String

        /// A parameter.
        public init(name: String, value: String) {
            self.name = name
            self.value = value
        }
    }

    /// The name, in upper case.
    public var name: String
    /// The parameters in their order.
    public var parameters: [Parameter]
    /// The value as written. A line break in it is written as `\n`.
    public var value: String

    /// A property.
    public init(name: String, parameters: [Parameter] = [], value: String) {
        self.name = name
        self.parameters = parameters
        self.value = value
    }
}

/// Orders the versions of one event or to-do: by `SEQUENCE`, then by the time of the last change.
package struct Revision: Hashable, Comparable, Sendable {
    package let sequence: Int
    package let time: Instant

    package init(sequence: Int, time: Instant) {
        self.sequence = sequence
        self.time = time
    }

    package static func < (first: Revision, second: Revision) -> Bool {
        (first.sequence, first.time) < (second.sequence, second.time)
    }
}
