import CalDates
import CalSupport

/// The coded form of a rule: its text, or its parts where that would lose something, such as the zone of its end.
enum RuleForm: Codable {
    case text(RecurrenceRule)
    case parts(RuleParts)

    init(_ rule: RecurrenceRule, _ zones: ZoneNamer) {
        if RecurrenceRule(rule.description) == rule {
            self = .text(rule)
        } else {
            self = .parts(RuleParts(rule, zones))
        }
    }

    init(from decoder: any Decoder) throws {
        guard let text = try? String(from: decoder) else {
            self = .parts(try RuleParts(from: decoder))
            return
        }

        do {
            self = .text(try RecurrenceRule(parsing: text))
        } catch {
            throw decoder.refusal(error.description)
        }
    }

    func encode(to encoder: any Encoder) throws {
        switch self {
        case .text(let rule): try rule.encode(to: encoder)
        case .parts(let parts): try parts.encode(to: encoder)
        }
    }

    func value(_ zones: ZoneFinder) throws -> RecurrenceRule {
        switch self {
        case .text(let rule): rule
        case .parts(let parts): try parts.value(zones)
        }
    }
}

/// A rule member by member.
struct RuleParts: Codable {
    private struct MonthForm: Codable {
        let number: Int
        let isLeap: Bool
    }

    private struct WeekdayForm: Codable {
        let weekday: Weekday
        let ordinal: Int?
    }

    /// The limit on the length of a list and on its numbers. No valid rule comes near it.
    private static let maxNumber = 1000

    private let frequency: RecurrenceRule.Frequency
    private let interval: Int
    private let count: Int?
    private let until: TimeForm?
    private let months: [MonthForm]?
    private let weekNumbers: [Int]?
    private let daysOfYear: [Int]?
    private let daysOfMonth: [Int]?
    private let weekdays: [WeekdayForm]?
    private let hours: [Int]?
    private let minutes: [Int]?
    private let seconds: [Int]?
    private let positions: [Int]?
    private let firstWeekday: Weekday
    private let system: CalendarSystem
    private let skip: RecurrenceRule.Skip

    init(_ rule: RecurrenceRule, _ zones: ZoneNamer) {
        frequency = rule.frequency
        interval = rule.interval
        count = rule.count
        until = rule.until.map { TimeForm($0, zones) }
        months = rule.months.unlessEmpty?.map { MonthForm(number: $0.number, isLeap: $0.isLeap) }
        weekNumbers = rule.weekNumbers.unlessEmpty
        daysOfYear = rule.daysOfYear.unlessEmpty
        daysOfMonth = rule.daysOfMonth.unlessEmpty
        weekdays = rule.weekdays.unlessEmpty?.map { WeekdayForm(weekday: $0.weekday, ordinal: $0.ordinal) }
        hours = rule.hours.unlessEmpty
        minutes = rule.minutes.unlessEmpty
        seconds = rule.seconds.unlessEmpty
        positions = rule.positions.unlessEmpty
        firstWeekday = rule.firstWeekday
        system = rule.system
        skip = rule.skip
    }

    func value(_ zones: ZoneFinder) throws -> RecurrenceRule {
        try requireBounds(for: zones.decoder)

        var rule = RecurrenceRule(frequency, interval: interval, count: count, until: try until?.value(zones))
        rule.months = months?.map { RecurrenceRule.MonthNumber($0.number, isLeap: $0.isLeap) } ?? []
        rule.weekNumbers = weekNumbers ?? []
        rule.daysOfYear = daysOfYear ?? []
        rule.daysOfMonth = daysOfMonth ?? []
        rule.weekdays = weekdays?.map { RecurrenceRule.NthWeekday($0.weekday, ordinal: $0.ordinal) } ?? []
        rule.hours = hours ?? []
        rule.minutes = minutes ?? []
        rule.seconds = seconds ?? []
        rule.positions = positions ?? []
        rule.firstWeekday = firstWeekday
        rule.system = system
        rule.skip = skip
        return rule
    }

    private func requireBounds(for decoder: any Decoder) throws {
        guard interval >= 0, count ?? 0 >= 0 else {
            throw decoder.refusal("a rule has a negative interval or count; give at least 1")
        }

        var lists = [weekNumbers, daysOfYear, daysOfMonth, hours, minutes, seconds, positions]
        lists.append(months?.map(\.number))
        lists.append(weekdays?.map { $0.ordinal ?? 0 })
        for case let list? in lists {
            guard list.count <= Self.maxNumber, list.allSatisfy({ $0.magnitude <= Self.maxNumber.magnitude }) else {
                let limit = Self.maxNumber.grouped
                throw decoder.refusal("a rule lists over \(limit) numbers, or one beyond that; keep to its ranges")
            }
        }
    }
}
