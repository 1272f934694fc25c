import CalDates
import CalEvents
import CalSupport
import Synchronization

/// Decides what a `TZID` means: an IANA name first, then the file's own definition, then a Windows name.
final class ZoneResolver: Sendable {
    private let database: ZoneDatabase
    private let ianaZones: Mutex<[String: Zone?]> = Mutex([:])
    /// By the text of the definition, since each file of a folder repeats the same ones.
    private let definedZones: Mutex<[[UInt8]: Zone?]> = Mutex([:])

    init(database: ZoneDatabase) {
        self.database = database
    }

    /// The scope of one `VCALENDAR`, given the text of the `VTIMEZONE` for a name.
    func scope(floatingIn defaultName: String?, definition: @escaping @Sendable (String) -> [UInt8]?) -> ZoneScope {
        let known = KnownZones()
        let resolve: @Sendable (String) -> Zone? = { name in
            known.zones.withLock { zones in
                if let zone = zones[name] { return zone }
                let zone = self.zone(named: name, definition: definition(name))
                zones[name] = .some(zone)
                return zone
            }
        }
        let floating = defaultName.flatMap { name in resolve(name).map { ZoneReference(name: name, zone: $0) } }
        return ZoneScope(floating: floating ?? .viewer, resolve: resolve)
    }

    /// The IANA zone that `name` is or ends in, as `/mozilla.org/20050126_1/America/New_York` does.
    func ianaZone(named name: String) -> Zone? {
        ianaZones.withLock { zones in
            if let zone = zones[name] { return zone }
            let parts = name.trimmed.fields(separatedBy: "/").suffix(3)
            let zone = parts.indices.lazy.compactMap { self.database.find(parts[$0...].joined(separator: "/")) }.first
            zones[name] = .some(zone)
            return zone
        }
    }

    func zone(named name: String, definition: [UInt8]?) -> Zone? {
        ianaZone(named: name) ?? definition.flatMap { defined(name, by: $0) }
            ?? WindowsZones.identifier(for: name).flatMap(database.find)
    }

    private func defined(_ name: String, by text: [UInt8]) -> Zone? {
        definedZones.withLock { zones in
            if let zone = zones[text] { return zone }
            let zone = ZoneRules(definition: Component(text: text)).map {
                Zone(identifier: name, rules: $0, source: .definition(text))
            }
            zones[text] = .some(zone)
            return zone
        }
    }
}

private final class KnownZones: Sendable {
    let zones: Mutex<[String: Zone?]> = Mutex([:])
}
