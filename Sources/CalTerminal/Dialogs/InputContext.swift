import CalDates
import CalEvents
import CalSupport
import Foundation

/// All that a dialog needs to make sense of what is typed.
struct InputContext {
    /// The chosen day, or the range.
    let days: ClosedRange<Day>
    let now: Date
    let parser: DateParser
    let presentation: Presentation
    var options: BrowserOptions
    /// The calendars that there are, and the one for new things even if it is not there yet.
    let calendars: [String]
    let workspace: any Workspace

    init(
        days: ClosedRange<Day>, now: Date, parser: DateParser, presentation: Presentation, options: BrowserOptions,
        workspace: any Workspace
    ) {
        self.days = days
        self.now = now
        self.parser = parser
        self.presentation = presentation
        self.options = options
        self.workspace = workspace

        let names = presentation.calendars.map(\.name)
        calendars = names.contains(options.calendar) ? names : [options.calendar] + names
    }

    var zone: Zone { presentation.zone }

    /// The first occurrence of the event that this would make.
    func preview(_ title: String, _ typed: TypedChanges, calendar: String = CalendarInfo.defaultName) throws
        -> Occurrence
    {
        let event = try SeriesEditor(now: now, zone: zone).makeEvent(title, typed: typed)
        guard let first = EventSeries(event, calendar: calendar).nominalOccurrence(in: zone) else {
            throw BrowserError("the event would never take place")
        }
        return first
    }

    /// When it is, and how it repeats.
    func reading(of occurrence: Occurrence) -> String {
        presentation.when(occurrence) + presentation.repeatsClause(for: occurrence.event.rules)
    }

    /// A time as it can be typed, on the viewer's clock.
    func text(of time: EventTime) -> String {
        time.isAllDay ? time.wallTime.day.description : zone.wallTime(at: time.date(for: zone)).typedForm
    }
}

extension WallTime {
    /// `2014-09-02 09:30`.
    var typedForm: String { "\(day) \(hourAndMinute)" }
}
