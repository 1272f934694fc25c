import CalSupport
import Foundation

/// The coded form of a zone's rules.
struct ZoneRulesForm: Codable {
    struct Setting: Codable {
        let offset: Int
        let isDaylight: Bool
        let name: String
    }

    struct Transition: Codable {
        let at: CodedDate
        let to: Setting
    }

    struct Yearly: Codable {
        let month: Int
        let earliestDay: Int
        let weekday: Weekday?
        let secondOfDay: Int
        let to: Setting
    }

    /// Two for each supported year, with room to spare.
    private static let mostTransitions: Int = 25_000
    /// A definition that starts in the year 9999 is sampled for some decades more.
    private static let latestTransition: Instant = Zone.utc.start(of: Day(10_100, 1, 1))

    let initial: Setting
    let transitions: [Transition]?
    let yearly: [Yearly]?

    init(_ rules: ZoneRules) {
        initial = Setting(rules.initial)
        transitions = rules.transitions.unlessEmpty?.map { transition in
            Transition(at: CodedDate(Date(transition.instant)), to: Setting(transition.setting))
        }
        yearly = rules.tail.unlessEmpty?.map { change in
            Yearly(
                month: change.month, earliestDay: change.earliestDay, weekday: change.weekday,
                secondOfDay: change.secondOfDay, to: Setting(change.setting))
        }
    }

    func rules(for decoder: any Decoder) throws -> ZoneRules {
        let listed = try (transitions ?? []).map { transition in
            try ZoneRules.Transition(instant: Instant(transition.at.date), setting: transition.to.setting(for: decoder))
        }
        guard listed.count <= Self.mostTransitions else {
            throw decoder.refusal("the zone has over \(Self.mostTransitions.grouped) transitions; list fewer")
        }
        let isInOrder = zip(listed, listed.dropFirst()).allSatisfy { $0.instant <= $1.instant }
        guard isInOrder, listed.allSatisfy({ $0.instant < Self.latestTransition }) else {
            throw decoder.refusal("the zone's transitions must be in order of time, and before the year 10100")
        }

        let tail = try (yearly ?? []).map { try $0.change(for: decoder) }
        guard tail.isEmpty || tail.count == 2 else {
            throw decoder.refusal("the zone has \(tail.count.counted("yearly change")); give two, or none")
        }
        return ZoneRules(initial: try initial.setting(for: decoder), transitions: listed, tail: tail)
    }
}

extension ZoneRulesForm.Setting {
    fileprivate init(_ setting: ZoneRules.Setting) {
        self.init(offset: setting.offset, isDaylight: setting.isDaylight, name: setting.name)
    }

    fileprivate func setting(for decoder: any Decoder) throws -> ZoneRules.Setting {
        guard offset.magnitude < Int.day.magnitude else {
            throw decoder.refusal("the zone has the offset \(offset); it must be less than a day in seconds")
        }
        return ZoneRules.Setting(offset: offset, isDaylight: isDaylight, name: name)
    }
}

extension ZoneRulesForm.Yearly {
    fileprivate func change(for decoder: any Decoder) throws -> YearlyChange {
        // A POSIX rule can count its day from the start of January.
        let isDayOfYear = month == 1 && (1...366).contains(earliestDay)
        let isDayOfMonth = (1...12).contains(month) && (-31...31).contains(earliestDay)
        let isWithinAWeek = secondOfDay.magnitude <= (8 * Int.day).magnitude
        guard isDayOfYear || isDayOfMonth, isWithinAWeek else {
            throw decoder.refusal("a yearly change of the zone needs a month, a day of it, and a time near that day")
        }

        return YearlyChange(
            month: month, earliestDay: earliestDay, weekday: weekday, secondOfDay: secondOfDay,
            setting: try to.setting(for: decoder))
    }
}
