import CalKit
import CalSupport
import Foundation

/// When an occurrence or a to-do is, in the few words that a status bar or a notification has room for.
struct RowTiming {
    let interval: Range<Date>
    let isAllDay: Bool
    let now: Date
    let zone: Zone
    let locale: CalendarLocale

    /// `2014-09-02`.
    var date: String { day.description }

    /// The start as JSON has it.
    var timestamp: String {
        guard !isAllDay else { return date }
        return zone.timestamp(for: interval.lowerBound)
    }

    /// `09:30`, on the locale's clock.
    var time: String {
        guard !isAllDay else { return "all day" }
        return locale.clockTime(zone.wallTime(at: interval.lowerBound))
    }

    /// `in 25m`, `now` while it lasts, and then `2h ago`.
    var until: String {
        let wait = Instant(interval.lowerBound) - Instant(now)
        if wait > 0 {
            return "in " + Self.roughly(minutes: wait.ceilDivided(by: .minute))
        }

        let minutesOver = (Instant(now) - Instant(interval.upperBound)).floorDivided(by: .minute)
        guard minutesOver > 0 else { return "now" }
        return Self.roughly(minutes: minutesOver) + " ago"
    }

    /// The time, after its day unless that is today: `09:30`, `Wed 09:30`, `2014-09-20 09:30`.
    var dayAndTime: String {
        switch day - Day(now, in: zone) {
        case 0: time
        case 1...6: "\(locale.name(of: day.weekday, length: .abbreviated)) \(time)"
        default: "\(date) \(time)"
        }
    }

    private var day: Day { Day(interval.lowerBound, in: zone) }

    /// From a day on, minutes are left out.
    private static func roughly(minutes: Int) -> String {
        guard minutes * .minute >= .day else { return EventDuration(minutes: minutes).description }
        return EventDuration(hours: minutes / 60).description
    }
}

extension RowTiming {
    init(_ occurrence: Occurrence, now: Date, zone: Zone, locale: CalendarLocale) {
        self.init(
            interval: occurrence.start..<occurrence.end, isAllDay: occurrence.isAllDay, now: now, zone: zone,
            locale: locale)
    }

    /// `nil` for a to-do that is never due.
    init?(_ toDo: ToDo, now: Date, zone: Zone, locale: CalendarLocale) {
        guard let due = toDo.due else { return nil }

        let start = due.date(for: zone)
        var end = start
        if due.isAllDay {
            end = max(start, Date(zone.start(of: due.wallTime.day + 1)))
        }
        self.init(interval: start..<end, isAllDay: due.isAllDay, now: now, zone: zone, locale: locale)
    }
}
