import CalDates
import CalEvents
import CalSupport

/// `VALUE=DATE:20240304T000000`. It is the date, without a warning. With any other time of day, it is that time.
enum DateWithMidnight {
    static func isPossible(in line: ContentLine) -> Bool {
        line["VALUE"]?.asciiUppercased == "DATE"
    }

    static func repaired(_ time: EventTime, in line: ContentLine) -> EventTime {
        guard time.wallTime.secondOfDay == 0, isPossible(in: line) else { return time }
        return .allDay(time.wallTime.day)
    }
}
