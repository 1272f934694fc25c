import CalDates
import CalEvents
import CalPickers
import CalSupport

// The questions that the browser asks with one line.
extension Prompt {
    /// A month or a year stands for its first day.
    static func goTo(_ context: InputContext) -> Prompt {
        let start = EventTime.allDay(context.days.lowerBound).date(for: context.zone)

        return Prompt(
            title: "Go to a date",
            label: "Go to",
            example: "2014-09-10, sep 2014 or friday",
            keys: "Enter go  Esc cancel  Ctrl-O wheels",
            wheels: Chooser(.date, at: start, label: "Go to", context)
        ) { text in
            let day = try context.parser.period(text).days.lowerBound
            return Meaning(reading: context.presentation.locale.title(of: day), action: .go(to: day))
        }
    }

    static func search() -> Prompt {
        Prompt(
            title: "Search",
            label: "Find",
            example: "Words from a title, a place, a description or an attendee",
            keys: "Enter search  Esc cancel"
        ) { text in
            Meaning(action: .search(text))
        }
    }

    /// A time alone keeps the day, a day alone keeps the time, and the length is kept unless a range is typed.
    static func move(_ occurrence: Occurrence, _ context: InputContext) -> Prompt {
        var mode = DateWheels.Mode.dateAndTime
        if occurrence.isAllDay {
            mode = .date
        }

        return Prompt(
            title: "Move \(occurrence.summary.quoted)",
            label: "To",
            example: "14:00, friday or fri 2-3pm. It is on \(context.presentation.when(occurrence))",
            keys: "Enter move  Esc cancel  Ctrl-O wheels",
            wheels: Chooser(mode, at: occurrence.start, label: "Move to", context)
        ) { text in
            let times = TimeFields(occurrence, context)
            let shown = try context.preview("", TypedChanges(times: times.moved(to: text)))

            let typed = TypedChanges(times: try TypedTimes(parsingStart: text, with: context.parser))
            let edit = OccurrenceEdit(occurrence: occurrence, action: .change(typed))
            return Meaning(reading: context.reading(of: shown), action: .perform(.edit(edit)))
        }
    }
}
