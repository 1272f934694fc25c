import CalDates
import CalEvents

/// How the browser starts, and what it gives new events.
package struct BrowserOptions {
    package var system: CalendarSystem = .gregorian
    package var filter: CalendarFilter = CalendarFilter(hiding: [])
    /// Where new things go.
    package var calendar: String = CalendarInfo.defaultName
    /// The length of a new event that has a time.
    package var duration: EventDuration = EventDuration(hours: 1)
    /// The alarms of a new event that has a time.
    package var alarms: [Alarm] = []

    package init() {}
}
