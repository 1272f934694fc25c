import CalDates
import CalEvents

enum TimeTag: Int {
    case allDay, floating, utc, zoned
}

enum TriggerTag: Int {
    case afterStart, afterEnd, at
}

/// A value that a record holds as its position among the few that there are.
protocol RecordChoice: Equatable {
    static var choices: [Self] { get }
}

extension Event.Status: RecordChoice {
    static let choices: [Self] = [.confirmed, .tentative, .cancelled]
}

extension Event.Transparency: RecordChoice {
    static let choices: [Self] = [.opaque, .transparent]
}

extension Participant.Answer: RecordChoice {
    static let choices: [Self] = allCases
}

extension Participant.Role: RecordChoice {
    static let choices: [Self] = allCases
}

extension RecurrenceRule.Frequency: RecordChoice {
    static let choices: [Self] = allCases
}

extension RecurrenceRule.Skip: RecordChoice {
    static let choices: [Self] = [.omit, .backward, .forward]
}

extension CalendarSystem: RecordChoice {
    static let choices: [Self] = allCases
}

extension Weekday: RecordChoice {
    static let choices: [Self] = allCases
}
