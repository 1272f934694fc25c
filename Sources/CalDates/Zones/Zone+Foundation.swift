import Foundation

extension Zone {
    /// Common names that Foundation knows but leaves out of its list.
    static let foundationAliases: [String] =
        ["UTC", "Etc/UTC", "Etc/GMT", "CET", "EET", "WET", "EST5EDT", "CST6CDT", "MST7MDT", "PST8PDT", "Asia/Kolkata"]
        + ["Eastern", "Central", "Mountain", "Pacific", "Alaska", "Hawaii", "Arizona"].map { "US/" + $0 }
        + (1...12).map { "Etc/GMT+\($0)" } + (1...14).map { "Etc/GMT-\($0)" }

    /// The zone of that name in `database`, or else the rules that Foundation has for it.
    public init(_ timeZone: TimeZone, in database: ZoneDatabase = ZoneDatabase()) {
        if let known = database.find(timeZone.identifier) {
            self = known
        } else {
            self.init(identifier: timeZone.identifier, rules: ZoneRules(sampling: timeZone), source: .rules)
        }
    }

    init?(foundationZoneNamed name: String) {
        guard let timeZone = TimeZone(identifier: name) else { return nil }
        self.init(identifier: name, rules: ZoneRules(sampling: timeZone), source: .database)
    }
}

extension ZoneRules {
    /// Foundation has no list of transitions, so its offsets are sampled, and each change is found by bisection.
    fileprivate init(sampling timeZone: TimeZone) {
        func offset(at instant: Instant) -> Int { timeZone.secondsFromGMT(for: Date(instant)) }
        func setting(at instant: Instant) -> Setting {
            let isDaylight = timeZone.isDaylightSavingTime(for: Date(instant))
            return Setting(offset: offset(at: instant), isDaylight: isDaylight, name: "")
        }

        let first = Zone.utc.start(of: Day(1840, 1, 1))
        let last = Zone.utc.start(of: Day(2140, 1, 1))
        let step = 6 * Int.day

        var transitions: [Transition] = []
        var current = offset(at: first)
        for sample in stride(from: first, to: last, by: step) where offset(at: sample) != current {
            let instant = ((sample - step)..<sample).partitionPoint { offset(at: $0) != current }
            transitions.append(Transition(instant: instant, setting: setting(at: instant)))
            current = offset(at: sample)
        }

        let tail = Self.tail(continuing: transitions) ?? []
        self.init(initial: setting(at: first), transitions: transitions, tail: tail)
    }
}
