import CalKit
import CalSupport
import CalTerminal
import Foundation

extension Option {
    fileprivate static let initial = Option("initial", "VALUE", help: "Where to start, written as pick prints")
    fileprivate static let minimum = Option("min", "VALUE", help: "The least that can be chosen")
    fileprivate static let maximum = Option("max", "VALUE", help: "The most that can be chosen")
    fileprivate static let minuteInterval = Option(
        "minute-interval", "N", help: "Minutes between rows: 1 to 30, dividing 60; anything else means 1")
}

extension Command {
    static let pick = Command(
        name: "pick",
        summary: "Choose a date, a time or a length on the terminal, and print it",
        operands: Operands("[KIND]", count: 0...1, kind: .choice(PickKind.allCases.map(\.rawValue))),
        options: [.initial, .minimum, .maximum, .minuteInterval],
        details: """
            Kinds, and what they print:
              date       2014-09-02               wheels
              time       09:15                    wheels
              datetime   2014-09-02T09:15+02:00   wheels; the default
              countdown  PT1H30M                  wheels, to 23:59; ignores --min and --max
              duration   PT1H30M15S               digit wheels, to 99:59:59
              day        2014-09-02               the month grid
              range      2014-09-02/2014-09-05    the month grid; Enter on each end
            Left and Right change wheel; Up, Down, digits and the mouse wheel turn it.
            Enter accepts. Escape or q cancels, with status 130.
            """,
        example: "pick date --initial 2014-01-31",
        run: pickValue
    )
}

private enum PickKind: String, CaseIterable {
    case date, time, datetime, countdown, duration, day, range
}

private func pickValue(_ context: Context) throws {
    let kind = context.arguments.operands.first.flatMap(PickKind.init) ?? .datetime
    guard let value = try choose(kind, in: context) else {
        context.console.status = .cancelled
        return
    }
    try context.say(value, json: ["value": value])
}

/// The choice in ISO 8601, or `nil` if it was cancelled.
private func choose(_ kind: PickKind, in context: Context) throws -> String? {
    switch kind {
    case .date: try context.pickDate(.date)
    case .time: try context.pickDate(.time)
    case .datetime: try context.pickDate(.dateAndTime)
    case .countdown: try context.pickDate(.countdown)
    case .duration: try context.pickDuration()
    case .day: try context.pickDays(asRange: false)?.lowerBound.description
    case .range: try context.pickDays(asRange: true).map { "\($0.lowerBound)/\($0.upperBound)" }
    }
}

extension Context {
    /// Runs a picker on the terminal, and gives it back as it was left. `nil` means that it was interrupted.
    fileprivate func run<Picker: InteractiveScreen>(picker: Picker) throws -> Picker? {
        // Standard output is usually captured, so it says nothing about the terminal's colours.
        let usesColor = usesColor(on: .standardInput)
        guard let session = InteractiveSession(usesColor: usesColor, environment: environment) else {
            throw Failure.failed("pick needs a terminal on standard input; in a pipeline, add `</dev/tty`")
        }

        var picker = picker
        return try session.run(&picker) == .finished ? picker : nil
    }

    /// The length that an option names, in seconds.
    fileprivate func seconds(of option: Option, upTo limit: Int = .max) throws -> Int? {
        guard let seconds = try arguments.value(of: option, DateParser.seconds) else { return nil }
        guard seconds <= limit else {
            throw Failure.usage("\(option.flag): \(seconds.isoDuration) is too long; the most is \(limit.isoDuration)")
        }
        return seconds
    }
}

// MARK: Dates and times

extension Context {
    fileprivate func pickDate(_ mode: DateWheels.Mode) throws -> String? {
        let screen = WheelScreen(try dateWheels(mode), caption: \.iso8601)
        return try run(picker: screen)?.choice?.iso8601
    }

    private func dateWheels(_ mode: DateWheels.Mode) throws -> DateWheels {
        // A countdown's --initial is a length.
        let initial = try mode == .countdown ? nil : instants(of: .initial, on: today, mode: mode)
        let start = try initial?.lowerBound ?? now
        var wheels = try DateWheels(
            mode, date: start, zone: zone, locale: locale, system: system,
            minuteInterval: arguments.number(.minuteInterval, in: 0...Int.max) ?? 1)

        if mode == .countdown {
            let seconds = try seconds(of: .initial, upTo: .day - 1) ?? 0
            let secondsPerRow = wheels.minuteInterval * .minute
            wheels.setCountdown(seconds - seconds % secondsPerRow)
        } else {
            let day = try Day(start, in: zone)
            try wheels.setBounds(
                minimum: instants(of: .minimum, on: day, mode: mode)?.lowerBound,
                maximum: instants(of: .maximum, on: day, mode: mode)?.upperBound)
        }
        return wheels
    }

    /// The first and last instant that an option names. A time with no day is on `day`.
    private func instants(of option: Option, on day: Day, mode: DateWheels.Mode) throws -> ClosedRange<Date>? {
        let dates = try dates
        let zone = try zone

        func instants(of days: ClosedRange<Day>) -> ClosedRange<Date> {
            let interval = zone.interval(of: days)
            return interval.start...max(interval.start, interval.end - 1)
        }

        return try arguments.value(of: option) { text in
            if let period = try? dates.period(text) {
                return instants(of: period.days)
            }

            let date = try dates.moment(text).date(in: zone, defaultDay: day)
            let wholeDay = Day(date, in: zone)
            return mode == .date ? instants(of: wholeDay...wholeDay) : date...date
        }
    }
}

extension DateWheels {
    /// As `pick` prints it.
    fileprivate var iso8601: String {
        switch mode {
        case .date:
            return wallTime.day.description
        case .time:
            return wallTime.hourAndMinute
        case .countdown:
            return countdown.isoDuration
        case .dateAndTime:
            let offsetMinutes = zone.secondsFromUTC(at: date) / .minute
            let offset = Zone.describe(offset: offsetMinutes * .minute)
            return "\(wallTime.day)T\(wallTime.hourAndMinute)\(offset)"
        }
    }
}

// MARK: Lengths

extension Context {
    fileprivate func pickDuration() throws -> String? {
        let format = DigitFormat.hoursMinutesSeconds
        let limit = Int(format.maximum)

        // A minimum above the maximum sets no bounds.
        let minimum = try seconds(of: .minimum, upTo: limit) ?? 0
        let maximum = try seconds(of: .maximum) ?? limit
        let bounds = minimum <= maximum ? minimum...min(maximum, limit) : 0...limit

        let initial = try seconds(of: .initial, upTo: limit) ?? 0
        let wheels = try DigitWheels(format, value: Double(initial.clamped(to: bounds)))
        let caption = { (wheels: DigitWheels) in "\(Int(wheels.value).isoDuration)  (\(format.units))" }

        // Clamping each turn would put some values out of reach, since digits change one at a time.
        let advice = "Choose from \(bounds.lowerBound.isoDuration) to \(bounds.upperBound.isoDuration)"
        let screen = WheelScreen(wheels, caption: caption) { bounds.contains(Int($0.value)) ? nil : advice }
        return try run(picker: screen)?.choice.map { Int($0.value).isoDuration }
    }
}

extension Int {
    /// These seconds as `PT1H30M`.
    fileprivate var isoDuration: String {
        guard self > 0 else { return "PT0S" }

        let counts: KeyValuePairs<String, Int> = ["H": self / .hour, "M": self % .hour / .minute, "S": self % .minute]
        var text = "PT"
        for (unit, count) in counts where count > 0 {
            text += "\(count)\(unit)"
        }
        return text
    }
}

// MARK: Days

extension Context {
    fileprivate func pickDays(asRange picksRange: Bool) throws -> ClosedRange<Day>? {
        let dates = try dates

        // A minimum after the maximum sets no limits.
        let first = try days(of: .minimum)?.lowerBound ?? Day.supported.lowerBound
        let last = try days(of: .maximum)?.upperBound ?? Day.supported.upperBound
        let limits = first <= last ? SelectionLimits(minimum: first, maximum: last) : SelectionLimits()

        let initial = try arguments.value(of: .initial) { text -> (start: Day, end: Day?) in
            // A single day may have slashes too, but then it has two.
            let ends = text.components(separatedBy: "/")
            if picksRange, ends.count == 2 {
                return try (dates.day(ends[0]), dates.day(ends[1]))
            }
            return try (dates.period(text).days.lowerBound, nil)
        }

        let screen = try DayScreen(
            start: initial?.start ?? dates.today, end: initial?.end, picksRange: picksRange, limits: limits,
            system: system, source: events, presentation: presentation)
        return try run(picker: screen)?.choice
    }
}
