import Foundation

/// What an ``Event`` holds. Events are passed around far more often than they are changed, so copies share this.
///
/// Only an event that is alone with its storage changes it.
final class EventStorage: Hashable, @unchecked Sendable {
    struct Values: Hashable, Sendable {
        var uid: String
        var recurrenceID: Event.RecurrenceID?
        var summary: String
        var location: String?
        var notes: String?
        var url: String?
        var categories: [String] = []
        var start: EventTime
        var end: EventEnd?
        var rules: [RecurrenceRule] = []
        var extraDates: [Event.ExtraDate] = []
        var excludedDates: [EventTime] = []
        var exclusionRules: [RecurrenceRule] = []
        var status: Event.Status?
        var transparency: Event.Transparency?
        var organizer: Participant?
        var attendees: [Participant] = []
        var alarms: [Alarm] = []
        var sequence: Int = 0
        var created: Date?
        var lastModified: Date?
        var stamp: Date?
        var otherProperties: [EventProperty] = []
        var origin: EventOrigin = EventOrigin()
    }

    /// Swift checks the accesses to the event that holds it, and need not do so again.
    @exclusivity(unchecked) var values: Values

    init(_ values: Values) {
        self.values = values
    }

    static func == (first: EventStorage, second: EventStorage) -> Bool {
        first === second || first.values == second.values
    }

    func hash(into hasher: inout Hasher) {
        hasher.combine(values)
    }
}
