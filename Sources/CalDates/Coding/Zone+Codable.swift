import CalSupport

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
        var rules: ZoneRulesForm?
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
            form.rules = ZoneRulesForm(rules)
            form.definition = codedDefinition.map(CodedLines.init)
        }
        try form.encode(to: encoder)
    }

    package var isKnownByIdentifier: Bool {
        source == .database || (codedDefinition == nil && self == Zone(fixedOffsetNamed: identifier))
    }

    package var codedDefinition: [UInt8]? {
        guard case .definition(let text) = source else { return claimedDefinition }
        return text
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
