import CalDates
import CalSupport

// A zone that a file defined is large, and an event may name it a thousand times. So each coded value lists such zones
// once, under `zones`, and its times name them by key.

/// Names the zones of a value that is being encoded.
final class ZoneNamer {
    private var ownZones: [String: Zone] = [:]

    /// The identifier of a zone that is known by it, or else `#` and the identifier, with a number if that is taken.
    func name(of zone: Zone) -> String {
        guard !zone.isKnownByIdentifier else { return zone.identifier }

        var key = "#" + zone.identifier
        var number = 1
        while let taken = ownZones[key], taken != zone || taken.codedDefinition != zone.codedDefinition {
            number += 1
            key = "#\(zone.identifier) (\(number))"
        }
        ownZones[key] = zone
        return key
    }

    /// Encodes the form that `makeForm` gives, and beside its members the zones that it named.
    static func encode(to encoder: any Encoder, _ makeForm: (ZoneNamer) -> some Encodable) throws {
        let namer = ZoneNamer()
        try makeForm(namer).encode(to: encoder)
        guard !namer.ownZones.isEmpty else { return }

        var container = encoder.container(keyedBy: ZonesKey.self)
        try container.encode(namer.ownZones, forKey: .zones)
    }
}

/// Finds the zones of a value that is being decoded.
final class ZoneFinder {
    let decoder: any Decoder
    private let ownZones: [String: Zone]
    private lazy var database: ZoneDatabase = decoder.zoneDatabase

    init(_ decoder: any Decoder) throws {
        self.decoder = decoder
        let container = try decoder.container(keyedBy: ZonesKey.self)
        ownZones = try container.decodeIfPresent([String: Zone].self, forKey: .zones) ?? [:]
    }

    func zone(named name: String) throws -> Zone {
        guard name.utf8.starts(with: "#".utf8) else { return try decoder.zone(identifiedBy: name, in: database) }
        guard let zone = ownZones[name] else {
            throw decoder.refusal("the zone \(name.quoted) is not defined; add it to \"zones\"")
        }
        return zone
    }
}

private enum ZonesKey: CodingKey {
    case zones
}
