import CalKit
import CalSupport
import CalTerminal
import Foundation

extension Option {
    fileprivate static let initial: Option = Option("initial", "VALUE", help: "Where to start, written as pick prints")
    fileprivate static let minimum: Option = Option("min", "VALUE", help: "The least that can be chosen")
    fileprivate static let maximum: Option = Option("max", "VALUE", help: "The most that can be chosen")
    fileprivate static let minuteInterval: Option = Option(
        "minute-interval", "N", help: "Minutes between rows: 1 to 30, dividing 60; anything else means 1")
}

extension Command {
    static let pick: Command = Command(
        name: "pick", summary: "Choose a date, a time or a length on the terminal, and print it",
        operands: Operands("[KIND]", count: 0...1, kind: .choice(Pick.Kind.allCases.map(\.rawValue))),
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
            """, example: "pick date --initial 2014-01-31"
    ) { context in
        guard let value = try Pick(context: context).choose() else {
            context.console.status = .cancelled
            return
        }
        try context.wantsJSON ? context.console.write(json: ["value": .string(value)]) : context.console.say(value)
    }
}

/// Sets a picker up from the options, runs it, and writes its value in ISO 8601.
private struct Pick {
    enum Kind: String, CaseIterable {
        case date, time, datetime, countdown, duration, day, range
    }

    let context: Context
    private var arguments: Arguments { context.arguments }

    /// `nil` if it was cancelled.
    func choose() throws -> String? {
        switch arguments.operands.first.flatMap(Kind.init) ?? .datetime {
        case .date: try chooseDate(.date)
        case .time: try chooseDate(.time)
        case .datetime: try chooseDate(.dateAndTime)
        case .countdown: try chooseDate(.countdown)
        case .duration: try chooseDuration()
        case .day: try chooseDays(asRange: false)?.lowerBound.description
        case .range: try chooseDays(asRange: true).map { "\($0.lowerBound)/\($0.upperBound)" }
        }
    }

    private func chooseDate(_ mode: DateWheels.Mode) throws -> String? {
        let (zone, today) = (try context.zone, try context.today)
        let initial = try mode == .countdown ? nil : instants(.initial, mode: mode, on: today)?.lowerBound
        let start = try initial ?? context.now
        var picker = DateWheels(
            mode, date: start, zone: zone, locale: try context.locale, system: try context.system,
            minuteInterval: try arguments.number(.minuteInterval, in: 0...Int.max) ?? 1)
        if mode == .countdown {
            let seconds = try length(.initial, upTo: .day - 1) ?? 0
            picker.setCountdown(seconds - seconds % (picker.minuteInterval * .minute))
        } else {
            let day = Day(start, in: zone)
            picker.setBounds(
                minimum: try instants(.minimum, mode: mode, on: day)?.lowerBound,
                maximum: try instants(.maximum, mode: mode, on: day)?.upperBound)
        }
        return try run(WheelScreen(picker, caption: \.iso8601))?.choice?.iso8601
    }

    private func chooseDuration() throws -> String? {
        let format = DigitFormat.hoursMinutesSeconds
        let limit = Int(format.maximum)
        let (least, most) = (try length(.minimum, upTo: limit) ?? 0, try length(.maximum, upTo: .max) ?? limit)
        let bounds = least <= most ? least...min(most, limit) : 0...limit
        let initial = (try length(.initial, upTo: limit) ?? 0).clamped(to: bounds)
        // Clamping each turn would put some values out of reach, since digits change one at a time.
        let screen = WheelScreen(try DigitWheels(format, value: Double(initial))) { picker in
            "\(Int(picker.value).isoDuration)  (\(format.units))"
        } objection: { picker in
            guard !bounds.contains(Int(picker.value)) else { return nil }
            return "Choose from \(bounds.lowerBound.isoDuration) to \(bounds.upperBound.isoDuration)"
        }
        return try run(screen)?.choice.map { Int($0.value).isoDuration }
    }

    private func chooseDays(asRange: Bool) throws -> ClosedRange<Day>? {
        let dates = try context.dates
        let first = try arguments.value(of: .minimum, dates.period)?.days.lowerBound ?? Day.supported.lowerBound
        let last = try arguments.value(of: .maximum, dates.period)?.days.upperBound ?? Day.supported.upperBound
        let initial = try arguments.value(of: .initial) { text -> (start: Day, end: Day?) in
            // A single day may have slashes too, but then it has two.
            let ends = text.fields(separatedBy: "/")
            guard asRange, ends.count == 2 else { return (try dates.period(text).days.lowerBound, nil) }
            return (try dates.day(ends[0]), try dates.day(ends[1]))
        }
        let screen = try DayScreen(
            start: initial?.start ?? dates.today, end: initial?.end, picksRange: asRange,
            limits: first <= last ? SelectionLimits(minimum: first, maximum: last) : SelectionLimits(),
            system: context.system, source: context.source, presentation: context.presentation)
        return try run(screen)?.choice
    }

    /// The first and last instant that an option names. A time with no day is on `day`.
    private func instants(_ option: Option, mode: DateWheels.Mode, on day: Day) throws -> ClosedRange<Date>? {
        let (dates, zone) = (try context.dates, try context.zone)
        func whole(_ days: ClosedRange<Day>) -> ClosedRange<Date> {
            let interval = zone.interval(of: days)
            return interval.start...max(interval.start, interval.end - 1)
        }
        return try arguments.value(of: option) { text in
            if let period = try? dates.period(text) { return whole(period.days) }
            let date = try dates.moment(text).date(in: zone, defaultDay: day)
            return mode == .date ? whole(Day(date, in: zone)...Day(date, in: zone)) : date...date
        }
    }

    private func length(_ option: Option, upTo limit: Int) throws -> Int? {
        guard let seconds = try arguments.value(of: option, DateParser.seconds) else { return nil }
        guard seconds <= limit else {
            throw Failure.usage(
                "--\(option.name): \(seconds.isoDuration) is too long; the most is \(limit.isoDuration)")
        }
        return seconds
    }

    private func run<Picker: InteractiveScreen>(_ screen: Picker) throws -> Picker? {
        // Standard output is usually captured, so it says nothing about the terminal's colours.
        let usesColor = context.usesColor(on: .standardInput)
        guard let session = InteractiveSession(usesColor: usesColor, environment: context.environment) else {
            throw Failure.failed("pick needs a terminal on standard input; in a pipeline, add `</dev/tty`")
        }
        var screen = screen
        return try session.run(&screen) == .finished ? screen : nil
    }
}

extension DateWheels {
    fileprivate var iso8601: String {
        switch mode {
        case .date: return wallTime.day.description
        case .time: return wallTime.hourAndMinute
        case .countdown: return countdown.isoDuration
        case .dateAndTime:
            let offset = Zone.describe(offset: zone.secondsFromUTC(at: date) / 60 * 60)
            return "\(wallTime.day)T\(wallTime.hourAndMinute)\(offset)"
        }
    }
}

extension Int {
    /// These seconds as `PT1H30M`.
    fileprivate var isoDuration: String {
        let parts = zip([self / 3600, self / 60 % 60, self % 60], ["H", "M", "S"]).filter { $0.0 > 0 }
        return "PT" + (parts.isEmpty ? "0S" : parts.map { "\($0)\($1)" }.joined())
    }
}
