import CalDates
import CalEvents
import CalSupport
import Synchronization

/// Decides what a `TZID` means: an IANA name first, then the file's own definition, then whatever else names a zone.
final class ZoneResolver: Sendable {
    /// As in `America/Argentina/Salta`.
    private static let mostPartsOfIANAName: Int = 3

    private let database: ZoneDatabase
    private let labels: TranslatedLabels = TranslatedLabels()
    private let ianaZones: ZoneCache<String> = ZoneCache()
    private let undefinedZones: ZoneCache<String> = ZoneCache()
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
            Self.endings(of: name).lazy.compactMap(self.exactly).first
        }
    }

    func zone(named name: String, definition: [UInt8]?) -> Zone? {
        if let zone = ianaZone(named: name) {
            return zone
        }
        if let definition, let zone = defined(name, by: definition) {
            return zone
        }
        return undefinedZones.zone(for: name) { zone(looselyNamed: name) }
    }

    /// The longest first.
    private static func endings(of name: String) -> [String] {
        let parts = name.trimmed.fields(separatedBy: "/").suffix(mostPartsOfIANAName)
        return parts.indices.map { parts[$0...].joined(separator: "/") }
    }

    private func exactly(_ name: String) -> Zone? {
        guard let zone = database.find(name), zone.identifier == name else { return nil }
        return zone
    }

    private func zone(looselyNamed name: String) -> Zone? {
        if let zone = WindowsZones.identifier(for: name).flatMap(database.find) {
            return zone
        }
        guard let offset = OffsetName(name) else { return nearlyIANAZone(named: name) }
        guard !offset.label.isEmpty else { return Zone(secondsFromUTC: offset.seconds) }

        // Some programs put the offset of the day before an IANA name.
        if offset.label.contains("/"), let zone = database.findLoosely(offset.label) {
            return zone
        }
        return labels.identifier(for: offset).flatMap(database.find)
    }

    private func nearlyIANAZone(named name: String) -> Zone? {
        Self.endings(of: name).lazy.compactMap(database.findLoosely).first
    }

    private func defined(_ name: String, by text: [UInt8]) -> Zone? {
        definedZones.zone(for: text) {
            guard let rules = ZoneRules(definition: Component(text: text), named: name) else { return nil }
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
