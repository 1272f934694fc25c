import CalDates
import CalSupport

extension Event: Codable {
    /// Leaves room for edits to raise it.
    private static let maxSequence: UInt = 1 << 62

    /// Decodes an event. Where its members and its source text differ, the members count.
    ///
    /// Decoding refuses extremes that only code can make: a negative interval or count, a rule's list with more than
    /// 1,000 numbers or a number beyond that, a `sequence` beyond 2^62, and a zone with more than 25,000 transitions.
    /// It also throws if the source's lines or the `uid` were edited. Saving throws if the source is not exactly one
    /// event, or gives an IANA name to another zone. A zone's `definition` that does not give its `rules` is replaced.
    public init(from decoder: any Decoder) throws {
        try self.init(from: decoder.container(keyedBy: MemberKey.self), ZoneFinder(decoder))
    }

    /// Encodes the members and the text that the event was read from, so that it is later written with the same lines.
    ///
    /// ```swift
    /// let data = try JSONEncoder().encode(event)
    /// try store.add(JSONDecoder().decode(Event.self, from: data))
    /// ```
    public func encode(to encoder: any Encoder) throws {
        try ZoneNamer.encode(to: encoder) { try encode(into: encoder.container(keyedBy: MemberKey.self), $0) }
    }

    init(from container: KeyedDecodingContainer<MemberKey>, _ zones: ZoneFinder) throws {
        self.init(uid: "")
        try decodeMembers(from: container, zones)
        guard sequence.magnitude <= Self.maxSequence else {
            throw zones.decoder.refusal("the event \(uid.quoted) has the sequence \(sequence); give a lower one")
        }

        origin.owner = OwnAddresses(try container.decodeIfPresent([String].self, forKey: "ownAddresses") ?? [])
        origin.text = try container.decodeIfPresent(SourceForm.self, forKey: "source")?.value(uid: uid, zones)
    }

    func encode(into container: KeyedEncodingContainer<MemberKey>, _ zones: ZoneNamer) throws {
        var container = container
        try encodeMembers(into: &container, zones)

        // The owner's other addresses are private, and change nothing about this event.
        let people = attendees + [organizer].compactMap(\.self)
        let ownAddresses = Set(people.filter(origin.owner.contains).map(\.addressKey)).sorted()
        try container.encodeIfPresent(ownAddresses.unlessEmpty, forKey: "ownAddresses")
        try container.encodeIfPresent(origin.text.map { SourceForm($0, uid: uid, zones) }, forKey: "source")
    }
}

extension ToDo: Codable {
    /// Decodes a to-do, with the ID that it had.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: MemberKey.self)
        let zones = try ZoneFinder(decoder)

        self.init("", uid: try container.decode(String.self, forKey: "uid"))
        id = try container.decode(String.self, forKey: "id")
        calendar = try container.decode(String.self, forKey: "calendar")
        recurrenceID = try container.decodeIfPresent(TimeForm.self, forKey: "recurrenceID")?.value(zones)
        dismissed = try container.decodeIfPresent(CodedDate.self, forKey: "dismissed")?.date
        try decodeMembers(from: container, zones)
    }

    /// Encodes the members. A to-do does not hold its lines that have no member; those stay in its store.
    public func encode(to encoder: any Encoder) throws {
        try ZoneNamer.encode(to: encoder) { zones in
            var container = encoder.container(keyedBy: MemberKey.self)
            try container.encode(uid, forKey: "uid")
            try container.encode(id, forKey: "id")
            try container.encode(calendar, forKey: "calendar")
            try container.encodeIfPresent(recurrenceID.map { TimeForm($0, zones) }, forKey: "recurrenceID")
            try container.encodeIfPresent(dismissed.map(CodedDate.init), forKey: "dismissed")
            try encodeMembers(into: &container, zones)
        }
    }
}

/// The name of any member.
struct MemberKey: CodingKey, ExpressibleByStringLiteral {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init(stringLiteral: String) { stringValue = stringLiteral }
    init?(intValue: Int) { nil }
}

// MARK: The members in the table

extension ComponentModel {
    fileprivate func encodeMembers(into container: inout KeyedEncodingContainer<MemberKey>, _ zones: ZoneNamer) throws {
        for property in Self.properties {
            if let form = form(of: property.member, zones) {
                try container.encode(form, forKey: MemberKey(stringValue: property.key))
            }
        }
        try container.encodeIfPresent(alarms.unlessEmpty, forKey: "alarms")
    }

    fileprivate mutating func decodeMembers(from container: KeyedDecodingContainer<MemberKey>, _ zones: ZoneFinder)
        throws
    {
        for property in Self.properties {
            try decode(property.member, forKey: MemberKey(stringValue: property.key), from: container, zones)
        }
        alarms = try container.decodeIfPresent([Alarm].self, forKey: "alarms") ?? []
    }

    /// `nil` for an absent value or an empty list.
    private func form(of member: Member<Self>, _ zones: ZoneNamer) -> (any Encodable)? {
        switch member {
        case .uid(let path), .title(let path): self[keyPath: path]
        case .text(let path), .uri(let path), .keyword(let path): self[keyPath: path]
        case .texts(let path): self[keyPath: path].unlessEmpty
        case .integer(let path, _): self[keyPath: path]
        case .sequence(let path): self[keyPath: path]
        case .date(let path): self[keyPath: path].map(CodedDate.init)
        case .start(let path): TimeForm(self[keyPath: path], zones)
        case .time(let path): self[keyPath: path].map { TimeForm($0, zones) }
        case .times(let path): self[keyPath: path].map { TimeForm($0, zones) }.unlessEmpty
        case .end(let path): self[keyPath: path].map { EndForm($0, zones) }
        case .recurrenceID(let path): self[keyPath: path].map { RecurrenceIDForm($0, zones) }
        case .extraDates(let path): self[keyPath: path].map { ExtraDateForm($0, zones) }.unlessEmpty
        case .rules(let path): self[keyPath: path].map { RuleForm($0, zones) }.unlessEmpty
        case .participant(let path): self[keyPath: path]
        case .participants(let path): self[keyPath: path].unlessEmpty
        case .others(let path): self[keyPath: path].unlessEmpty
        }
    }

    private mutating func decode(
        _ member: Member<Self>, forKey key: MemberKey, from container: KeyedDecodingContainer<MemberKey>,
        _ zones: ZoneFinder
    ) throws {
        func optional<Form: Decodable>(_: Form.Type) throws -> Form? {
            try container.decodeIfPresent(Form.self, forKey: key)
        }
        func list<Form: Decodable>(_: Form.Type) throws -> [Form] {
            try optional([Form].self) ?? []
        }

        switch member {
        case .uid(let path), .title(let path): self[keyPath: path] = try container.decode(String.self, forKey: key)
        case .text(let path), .uri(let path): self[keyPath: path] = try optional(String.self)
        case .texts(let path): self[keyPath: path] = try list(String.self)
        case .integer(let path, _): self[keyPath: path] = try optional(Int.self)
        case .sequence(let path): self[keyPath: path] = try optional(Int.self) ?? 0
        case .date(let path): self[keyPath: path] = try optional(CodedDate.self)?.date
        case .start(let path): self[keyPath: path] = try container.decode(TimeForm.self, forKey: key).value(zones)
        case .time(let path): self[keyPath: path] = try optional(TimeForm.self)?.value(zones)
        case .times(let path): self[keyPath: path] = try list(TimeForm.self).map { try $0.value(zones) }
        case .end(let path): self[keyPath: path] = try optional(EndForm.self)?.value(zones)
        case .recurrenceID(let path): self[keyPath: path] = try optional(RecurrenceIDForm.self)?.value(zones)
        case .extraDates(let path): self[keyPath: path] = try list(ExtraDateForm.self).map { try $0.value(zones) }
        case .rules(let path): self[keyPath: path] = try list(RuleForm.self).map { try $0.value(zones) }
        case .participant(let path): self[keyPath: path] = try optional(Participant.self)
        case .participants(let path): self[keyPath: path] = try list(Participant.self)
        case .others(let path): self[keyPath: path] = try list(EventProperty.self)
        case .keyword(let path):
            let word = try optional(String.self)
            self[keyPath: path] = word
            if let word, self[keyPath: path] == nil {
                throw zones.decoder.refusal("\(word.quoted) is no \(key.stringValue); give a known one")
            }
        }
    }
}

/// The coded form of the text that an event was read from.
private struct SourceForm: Codable {
    private struct Reference: Codable {
        let name: String
        let zone: String?
    }

    private let lines: CodedLines
    /// Ties the lines to their event. It detects a mix-up but not a forgery, so the writer still checks the lines.
    private let check: String
    private let namedZones: [Reference]?
    private let floatingZones: [Reference]?
    private let isUndated: Bool?

    init(_ source: SourceText, uid: String, _ zones: ZoneNamer) {
        func form(of reference: ZoneReference) -> Reference {
            Reference(name: reference.name, zone: reference.zone.map(zones.name))
        }

        lines = CodedLines(source.bytes)
        check = Self.check(of: source.bytes, uid: uid)
        namedZones = source.usage.named.unlessEmpty?.map(form)
        floatingZones = source.usage.floating.unlessEmpty?.map(form)
        isUndated = source.isUndated ? true : nil
    }

    func value(uid: String, _ zones: ZoneFinder) throws -> SourceText {
        func reference(from form: Reference) throws -> ZoneReference {
            ZoneReference(name: form.name, zone: try form.zone.map(zones.zone))
        }

        guard check == Self.check(of: lines.bytes, uid: uid) else {
            let problem = "the source of the event \(uid.quoted) was changed, or is another event's"
            throw zones.decoder.refusal("\(problem); restore it, or leave \"source\" out")
        }

        var usage = ZoneUsage()
        usage.named = try namedZones?.map(reference) ?? []
        usage.floating = try floatingZones?.map(reference) ?? []
        return SourceText(lines.bytes, usage: usage, isUndated: isUndated ?? false, isUnchecked: true)
    }

    private static func check(of bytes: [UInt8], uid: String) -> String {
        var hash = StableHash()
        hash.add(uid)
        hash.add(bytes)
        return hash.code(length: 10)
    }
}
