import CalSupport
import Foundation

extension CodingUserInfoKey {
    /// Where a decoder's `userInfo` may hold the ``ZoneDatabase`` in which zones are found by name.
    ///
    /// Without one, the system's database is read anew for each value.
    public static let zoneDatabase: CodingUserInfoKey = {
        guard let key = CodingUserInfoKey(rawValue: "CalKit.zoneDatabase") else {
            preconditionFailure("every text is a key")
        }
        return key
    }()
}

extension Zone: Codable {
    private struct Form: Codable {
        let identifier: String
        var rules: RulesForm?
        var definition: CodedLines?
    }

    /// Decodes a zone. One that has only an identifier must be in the tz database, or be a fixed offset.
    public init(from decoder: any Decoder) throws {
        let form = try Form(from: decoder)
        guard let rules = try form.rules?.rules(for: decoder) else {
            self = try decoder.zone(identifiedBy: form.identifier, in: decoder.zoneDatabase)
            return
        }
        self.init(identifier: form.identifier, rules: rules, source: .rules, claimedDefinition: form.definition?.bytes)
    }

    /// Encodes the identifier and, unless that is enough to find the zone, its rules and the text that defined it.
    public func encode(to encoder: any Encoder) throws {
        var form = Form(identifier: identifier)
        if !isKnownByIdentifier {
            form.rules = RulesForm(rules)
            form.definition = codedDefinition.map(CodedLines.init)
        }
        try form.encode(to: encoder)
    }

    package var isKnownByIdentifier: Bool {
        source == .database || (codedDefinition == nil && self == Zone(fixedOffsetNamed: identifier))
    }

    package var codedDefinition: [UInt8]? {
        if case .definition(let text) = source { text } else { claimedDefinition }
    }
}

extension Decoder {
    package var zoneDatabase: ZoneDatabase { userInfo[.zoneDatabase] as? ZoneDatabase ?? ZoneDatabase() }

    /// The spelling has to be exact, since each other one would cost a search of the whole database.
    package func zone(identifiedBy identifier: String, in database: ZoneDatabase) throws -> Zone {
        let found = Zone(fixedOffsetNamed: identifier) ?? database.find(identifier)
        guard let found, found.identifier == identifier else {
            throw refusal("unknown time zone \(identifier.quoted); use an exact IANA name, or update tzdata")
        }
        return found
    }
}

/// The coded form of a zone's rules.
private struct RulesForm: Codable {
    struct Transition: Codable {
        let at: CodedDate
        let to: ZoneRules.Setting
    }

    /// Two for each supported year, with room to spare.
    private static let maxTransitions = 25_000
    /// A definition that starts in the year 9999 is sampled for some decades more.
    private static let latestTransition = Zone.utc.start(of: Day(10_100, 1, 1))

    let initial: ZoneRules.Setting
    let transitions: [Transition]?
    let yearly: [YearlyChange]?

    init(_ rules: ZoneRules) {
        initial = rules.initial
        transitions = rules.transitions.unlessEmpty?.map { Transition(at: CodedDate(Date($0.instant)), to: $0.setting) }
        yearly = rules.tail.unlessEmpty
    }

    /// The rules, if they are within the limits that keep arithmetic on them safe.
    func rules(for decoder: any Decoder) throws -> ZoneRules {
        let listed = (transitions ?? []).map { ZoneRules.Transition(instant: Instant($0.at.date), setting: $0.to) }
        let tail = yearly ?? []

        let offsets = ([initial] + listed.map(\.setting) + tail.map(\.setting)).map(\.offset)
        if let offset = offsets.first(where: { $0.magnitude >= Int.day.magnitude }) {
            throw decoder.refusal("the zone has the offset \(offset); it must be less than a day in seconds")
        }

        guard listed.count <= Self.maxTransitions else {
            throw decoder.refusal("the zone has over \(Self.maxTransitions.grouped) transitions; list fewer")
        }
        let isInOrder = zip(listed, listed.dropFirst()).allSatisfy { $0.instant <= $1.instant }
        guard isInOrder, listed.allSatisfy({ $0.instant < Self.latestTransition }) else {
            throw decoder.refusal("the zone's transitions must be in order of time, and before the year 10100")
        }

        guard tail.allSatisfy(Self.isValid) else {
            throw decoder.refusal("a yearly change of the zone needs a month, a day of it, and a time near that day")
        }
        guard tail.isEmpty || tail.count == 2 else {
            throw decoder.refusal("the zone has \(tail.count.counted("yearly change")); give two, or none")
        }
        return ZoneRules(initial: initial, transitions: listed, tail: tail)
    }

    private static func isValid(_ change: YearlyChange) -> Bool {
        // A POSIX rule can count its day from the start of January.
        let isDayOfYear = change.month == 1 && (1...366).contains(change.earliestDay)
        let isDayOfMonth = (1...12).contains(change.month) && (-31...31).contains(change.earliestDay)
        return (isDayOfYear || isDayOfMonth) && change.secondOfDay.magnitude <= (8 * Int.day).magnitude
    }
}
