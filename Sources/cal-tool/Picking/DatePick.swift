import CalKit
import CalSupport
import CalTerminal
import Foundation

/// Lets a date, a time, both or a countdown be chosen on wheels.
struct DatePick {
    private static let longestCountdown: Int = .day - 1

    let mode: DateWheels.Mode
    let context: Context

    /// The choice in ISO 8601, or `nil` if it was cancelled.
    func choose() throws -> String? {
        let screen = WheelScreen(try makePicker(), caption: \.iso8601)
        return try context.run(picker: screen)?.choice?.iso8601
    }

    private func makePicker() throws -> DateWheels {
        let zone = try context.zone
        let start = try initialDate()
        var picker = DateWheels(
            mode,
            date: start,
            zone: zone,
            locale: try context.locale,
            system: try context.system,
            minuteInterval: try context.arguments.number(.minuteInterval, in: 0...Int.max) ?? 1
        )

        if mode == .countdown {
            let seconds = try context.seconds(of: .initial, upTo: Self.longestCountdown) ?? 0
            let secondsPerRow = picker.minuteInterval * .minute
            picker.setCountdown(seconds - seconds % secondsPerRow)
        } else {
            let day = Day(start, in: zone)
            let minimum = try instants(of: .minimum, on: day)?.lowerBound
            let maximum = try instants(of: .maximum, on: day)?.upperBound
            picker.setBounds(minimum: minimum, maximum: maximum)
        }
        return picker
    }

    private func initialDate() throws -> Date {
        // A countdown's --initial is a length.
        guard mode != .countdown, let initial = try instants(of: .initial, on: context.today) else {
            return try context.now
        }
        return initial.lowerBound
    }

    /// The first and last instant that an option names. A time with no day is on `day`.
    private func instants(of option: Option, on day: Day) throws -> ClosedRange<Date>? {
        let dates = try context.dates
        let zone = try context.zone

        return try context.arguments.value(of: option) { text in
            if let period = try? dates.period(text) {
                return Self.instants(of: period.days, in: zone)
            }

            let date = try dates.moment(text).date(in: zone, defaultDay: day)
            guard mode == .date else { return date...date }

            let wholeDay = Day(date, in: zone)
            return Self.instants(of: wholeDay...wholeDay, in: zone)
        }
    }

    private static func instants(of days: ClosedRange<Day>, in zone: Zone) -> ClosedRange<Date> {
        let interval = zone.interval(of: days)
        let lastSecond = max(interval.start, interval.end - 1)
        return interval.start...lastSecond
    }
}
