import CalDates
import CalSupport
import Foundation

// What a view needs of an occurrence, and what a drag gives back.

extension Occurrence {
    /// Its days or its times, for a layout.
    public var span: EventSpan { isAllDay ? .days(days) : EventSpan(instants) }

    /// The summary, or words in place of an empty one.
    ///
    /// An invitation that is unanswered, tentative or declined says so first, where no cut hides it.
    public var title: String {
        let mark =
            switch event.attendees.isEmpty ? nil : event.ownAnswer {
            case .needsAction: "(unanswered) "
            case .tentative: "(tentative) "
            default: event.isDeclined ? "(declined) " : ""
            }
        return mark + summary.orNoTitle + (age.map { " (\($0))" } ?? "")
    }

    /// In an event that was made from a vCard, the year of the birth or the wedding.
    package static let firstYearProperty = "X-CALKIT-FIRST-YEAR"

    /// For a birthday or an anniversary whose year is known, how many years have passed. The title ends with it.
    public var age: Int? {
        guard isAllDay, isRecurring,
            let line = event.otherProperties.first(where: { $0.name == Self.firstYearProperty }),
            let year = Int(line.value), (1..<max(1, originalStart.wallTime.day.year)).contains(year)
        else { return nil }
        return originalStart.wallTime.day.year - year
    }

    /// What a screen reader says of it: its title, and then when and where it is, and in which calendar.
    public func accessibility(in zone: Zone, locale: CalendarLocale, isSelected: Bool = false) -> AccessibilityElement {
        let (first, last) = (zone.wallTime(at: start), zone.wallTime(at: end))
        var time = locale.title(of: days.lowerBound)
        if isAllDay {
            time += days.count == 1 ? ", all day" : " to \(locale.title(of: days.upperBound)), all day"
        } else {
            let lastDay = days.count == 1 ? "" : locale.title(of: last.day) + ", "
            time += ", \(locale.clockTime(first))" + (start == end ? "" : " to \(lastDay)\(locale.clockTime(last))")
        }

        let parts = [time, location, isRecurring ? "repeats" : nil, "calendar \(calendar)"]
        return AccessibilityElement(
            label: title.printable, value: parts.compactMap(\.self).joined(separator: ", ").printable,
            traits: isSelected ? [.button, .selected] : [.button])
    }
}

extension Agenda {
    /// The span of each occurrence, in the same order, for a layout.
    public var spans: [EventSpan] { occurrences.map(\.span) }
}

extension EventChanges {
    /// The changes that give `occurrence`, or a new event, the days or the times of `span`, as after a drag.
    ///
    /// They hold only what differs, so a move of a whole series leaves each occurrence as long as it was.
    public init(span: EventSpan, of occurrence: Occurrence? = nil, in zone: Zone) {
        func ends(of span: EventSpan) -> (start: EventTime, end: EventTime, length: Int) {
            switch span {
            case .days(let days): (.allDay(days.lowerBound), .allDay(days.upperBound + 1), days.count)
            case .times(let times):
                (EventTime(times.start, in: zone), EventTime(times.end, in: zone), span.instants(in: zone).count)
            }
        }

        let new = ends(of: span)
        let old = occurrence?.isAllDay == span.isAllDay ? occurrence.map { ends(of: $0.span) } : nil
        self.init(
            start: new.start == old?.start ? nil : new.start, end: new.length == old?.length ? nil : .time(new.end))
    }
}
