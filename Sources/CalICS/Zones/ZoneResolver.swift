import CalDates
import CalEvents
import CalSupport
import Synchronization

/// Decides what a `TZID` means: an IANA name first, then the file's own definition, then a Windows name.
final class ZoneResolver: Sendable {
    /// As in `America/Argentina/Salta`.
    private static let mostPartsOfIANAName: Int = 3

    private let database: ZoneDatabase
    private let ianaZones: ZoneCache<String> = ZoneCache()
    /// By the text of the definition, since each file of a folder repeats the same ones.
    private let definedZones: ZoneCache<[UInt8]> = ZoneCache()

    init(database: ZoneDatabase) {
        self.database = database
    }

    /// The scope of one `VCALENDAR`, given the text of the `VTIMEZONE` for a name.
    func scope(floatingIn defaultName: String?, definition: @escaping @Sendable (String) -> [UInt8]?) -> ZoneScope {
        let known = ZoneCache<String>()
        let resolve: @Sendable (String) -> Zone? = { name in
            known.zone(for: name) { self.zone(named: name, definition: definition(name)) }
        }

        guard let defaultName, let zone = resolve(defaultName) else {
            return ZoneScope(floating: .viewer, resolve: resolve)
        }
        return ZoneScope(floating: ZoneReference(name: defaultName, zone: zone), resolve: resolve)
    }

    /// The IANA zone that `name` is or ends in, as `/mozilla.org/20050126_1/America/New_York` does.
    func ianaZone(named name: String) -> Zone? {
        ianaZones.zone(for: name) {
            let parts = name.trimmed.fields(separatedBy: "/").suffix(Self.mostPartsOfIANAName)
            for first in parts.indices {
                if let zone = database.find(parts[first...].joined(separator: "/")) {
                    return zone
                }
            }
            return nil
        }
    }

    func zone(named name: String, definition: [UInt8]?) -> Zone? {
        if let zone = ianaZone(named: name) {
            return zone
        }
        if let definition, let zone = defined(name, by: definition) {
            return zone
        }
        return WindowsZones.identifier(for: name).flatMap(database.find)
    }

    private func defined(_ name: String, by text: [UInt8]) -> Zone? {
        definedZones.zone(for: text) {
            guard let rules = ZoneRules(definition: Component(text: text)) else { return nil }
            return Zone(identifier: name, rules: rules, source: .definition(text))
        }
    }
}

/// Remembers zones for all threads, and also that there was none.
private final class ZoneCache<Key: Hashable & Sendable>: Sendable {
    private let zones: Mutex<[Key: Zone?]> = Mutex([:])

    func zone(for key: Key, otherwise find: () -> Zone?) -> Zone? {
        zones.withLock { zones in
            if let known = zones[key] {
                return known
            }
            let zone = find()
            zones[key] = .some(zone)
            return zone
        }
    }
}
