import CalDates
import CalEvents
import CalSupport

/// A zone that is stored in a row of its own, which others refer to by its key.
struct DefinedZone: Sendable {
    let key: Int
    let zone: Zone

    init(_ zone: Zone) {
        var identity = ByteWriter()
        if case .definition(let text) = zone.source {
            identity.put(text)
        } else {
            identity.put(definitionOf: zone)
        }
        key = Checksum(identity.bytes).value
        self.zone = zone
    }
}

// The encoding of zones is part of the store's format.

extension ByteWriter {
    mutating func put(_ usage: ZoneUsage) {
        put(usage.named) { $0.put($1) }
        put(usage.floating) { $0.put($1) }
    }

    /// A zone of the tz database is stored by name, so that an update of the database corrects stored events.
    mutating func put(_ zone: Zone) {
        let isInDatabase = zone.source == .database
        put(isInDatabase)

        if isInDatabase {
            put(zone.identifier)
        } else if let known = definedZones.first(where: { $0.zone == zone }) {
            put(known.key)
        } else {
            let defined = DefinedZone(zone)
            definedZones.append(defined)
            put(defined.key)
        }
    }

    mutating func put(definitionOf zone: Zone) {
        put(zone.identifier)
        if case .definition(let text) = zone.source {
            put(text)
        } else {
            put([UInt8]())
        }

        put(zone.rules.initial)
        put(zone.rules.transitions) { writer, transition in
            writer.put(transition.instant.seconds)
            writer.put(transition.setting)
        }
        put(zone.rules.tail) { writer, change in
            writer.put(change.month)
            writer.put(change.earliestDay)
            writer.put(change.weekday?.rawValue ?? 0)
            writer.put(change.secondOfDay)
            writer.put(change.setting)
        }
    }

    private mutating func put(_ reference: ZoneReference) {
        put(reference.name)
        put(reference.zone) { $0.put($1) }
    }

    private mutating func put(_ setting: ZoneRules.Setting) {
        put(setting.offset)
        put(setting.isDaylight)
        put(setting.name)
    }
}

extension ByteReader {
    mutating func usage() throws -> ZoneUsage {
        var usage = ZoneUsage()
        usage.named = try list { try $0.reference() }
        usage.floating = try list { try $0.reference() }
        return usage
    }

    mutating func zone() throws -> Zone {
        let isInDatabase = try flag()
        return try isInDatabase ? zones.zone(named: text()) : zones.zone(key: integer())
    }

    mutating func zoneDefinition() throws -> Zone {
        let identifier = try text()
        let definition = try blob()
        let initial = try setting()
        let transitions = try list { reader in
            let instant = Instant(seconds: try reader.integer().limited(to: 1 << 50))
            return try ZoneRules.Transition(instant: instant, setting: reader.setting())
        }
        let tail = try list { reader in
            try YearlyChange(
                month: reader.integer().clamped(to: 1...12), earliestDay: reader.integer().limited(to: 366),
                weekday: Weekday(rawValue: reader.integer()), secondOfDay: reader.integer().limited(to: 7 * .day),
                setting: reader.setting())
        }

        let rules = ZoneRules(initial: initial, transitions: transitions, tail: tail)
        return Zone(identifier: identifier, rules: rules, source: definition.isEmpty ? .rules : .definition(definition))
    }

    private mutating func reference() throws -> ZoneReference {
        try ZoneReference(name: text(), zone: optional { try $0.zone() })
    }

    private mutating func setting() throws -> ZoneRules.Setting {
        try ZoneRules.Setting(offset: integer().limited(to: .day - 1), isDaylight: flag(), name: text())
    }
}
