import CalDates
import CalEvents
import CalSupport

extension Presentation {
    private static let labelWidth: Int = 11

    /// One occurrence in full. `series` gives an override the rule that it has not itself.
    package func details(of occurrence: Occurrence, in series: EventSeries? = nil) -> [Line] {
        let (event, main) = (occurrence.event, series?.main ?? occurrence.event)
        let fields: [(label: String, values: [String])] = [
            ("When", [when(occurrence)]),
            (
                "Zone",
                event.start.zone.flatMap {
                    $0 == zone || $0 == .utc ? nil : ["\(locale.clockTime($0.wallTime(at: occurrence.start))) in \($0)"]
                } ?? []
            ),
            ("Repeats", recurrence(of: main) + (event.recurrenceID == nil ? [] : ["this occurrence was changed"])),
            ("Where", [event.location ?? ""]),
            (
                "Status",
                [
                    event.status == .confirmed ? "" : event.status?.rawValue ?? "",
                    event.transparency == .transparent ? "shown as free" : "",
                ]
            ),
            ("Organizer", event.organizer.map { [name(of: $0)] } ?? []),
            (
                "Attendees",
                event.attendees.map {
                    "\(name(of: $0)): \($0.answer == .needsAction ? "no answer yet" : $0.answer.rawValue)"
                }
            ),
            ("Alarms", event.alarms.map(words(for:))),
            ("Categories", [event.categories.joined(separator: ", ")]),
            ("Link", [event.url ?? ""]),
            ("Calendar", [occurrence.calendar]),
            ("ID", [occurrence.seriesID]),
            ("UID", [event.uid]),
        ]
        let table = fields.flatMap { label, values -> [Line] in
            let lines = values.filter { !$0.isEmpty }.flatMap {
                $0.wrapped(toColumns: screen.columns - Self.labelWidth)
            }
            return lines.isEmpty ? [] : [Line(label, .dim)].beside(lines.map { Line($0) }, width: Self.labelWidth)
        }
        let notes =
            event.notes.flatMap { $0.trimmed.isEmpty ? nil : [""] + $0.wrapped(toColumns: screen.columns) } ?? []
        var titleStyle = style(ofCalendar: occurrence.calendar)
        titleStyle.isBold = true
        return occurrence.title.wrapped(toColumns: screen.columns).map { Line($0, titleStyle) } + table
            + notes.map { Line($0) }
    }

    /// "Tuesday 2 September 2014, 09:00-09:15".
    package func when(_ occurrence: Occurrence) -> String {
        let (first, last) = (occurrence.days.lowerBound, occurrence.days.upperBound)
        if first == last { return "\(locale.title(of: first)), \(times(of: occurrence, on: first))" }
        if occurrence.isAllDay { return "\(locale.title(of: first)) to \(locale.title(of: last))" }
        return [occurrence.start, occurrence.end].map { zone.wallTime(at: $0) }
            .map { "\(locale.title(of: $0.day)), \(locale.clockTime($0))" }.joined(separator: " to ")
    }

    private func recurrence(of event: Event) -> [String] {
        guard event.repeats else { return [] }
        let phrase = { (rule: RecurrenceRule) in rule.phrase(in: event.start.zone ?? zone) }
        let dates = { (times: [EventTime]) in
            (times.prefix(4).map(\.wallTime.day.description) + (times.count > 4 ? ["\(times.count - 4) more"] : []))
                .listed()
        }
        return event.rules.map(phrase) + event.exclusionRules.map { "but not " + phrase($0) }
            + (event.extraDates.isEmpty ? [] : ["also on " + dates(event.extraDates.map(\.start))])
            + (event.excludedDates.isEmpty ? [] : ["but not on " + dates(event.excludedDates)])
    }

    private func name(of person: Participant) -> String {
        let role = [.optional: " (optional)", .chair: " (chair)"][person.role] ?? ""
        return (person.name.flatMap { $0 == person.email ? nil : "\($0) <\(person.email)>" } ?? person.email) + role
    }

    private func words(for alarm: Alarm) -> String {
        func relative(_ offset: EventDuration, to anchor: String) -> String {
            offset.nominalSeconds == 0
                ? "at the \(anchor)" : "\(offset) \(offset.nominalSeconds < 0 ? "before" : "after") the \(anchor)"
        }
        let first =
            switch alarm.trigger {
            case .afterStart(let offset): relative(offset, to: "start")
            case .afterEnd(let offset): relative(offset, to: "end")
            case .at(let date): "\(locale.title(of: Day(date, in: zone))), \(locale.clockTime(zone.wallTime(at: date)))"
            }
        guard alarm.action != "NONE" else { return "" }
        return first
            + (alarm.repeatCount > 0
                ? ", then \(alarm.repeatCount.counted("time")) more every \(alarm.repeatInterval)" : "")
    }
}
