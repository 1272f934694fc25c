import CalSupport
import Foundation
import Synchronization

/// Finds zones by their IANA names in the machine's tz database, so that a system update corrects them.
///
/// Foundation's own copy, which ages with the toolchain, is used only for names that the machine lacks.
///
/// ```swift
/// let berlin = try ZoneDatabase().zone(named: "Europe/Berlin")
/// ```
public final class ZoneDatabase: Sendable {
    private let directory: String
    private let cache: Mutex<[String: Zone?]> = Mutex(["UTC": .utc])
    private let namesByLowercase: Mutex<[String: String]?> = Mutex(nil)

    /// The database in the folder that `TZDIR` names, or else the system's.
    public init(environment: [String: String] = ProcessInfo.processInfo.environment) {
        directory = environment["TZDIR"].flatMap { $0.isEmpty ? nil : $0 } ?? "/usr/share/zoneinfo"
    }

    /// The zone with that IANA name, in any case.
    public func zone(named name: String) throws(DateError) -> Zone {
        if let zone = find(name) { return zone }
        let names = allNames.values.sorted()
        let city = "/" + name.lowercased().replacingOccurrences(of: " ", with: "_")
        let guess = names.first { $0.lowercased().hasSuffix(city) } ?? name.nearest(in: names)
        let remedy = guess.map { "did you mean \($0)?" } ?? "use an IANA name such as Europe/Berlin"
        throw DateError(.unknownZone, "unknown time zone \(name.quoted); \(remedy)")
    }

    /// The zone that a value of `TZ` stands for: a name, `:name`, the path of a TZif file, or a POSIX rule.
    ///
    /// With `nil` it is the system's zone, and UTC if the system has none.
    public func zone(forSetting setting: String?) throws(DateError) -> Zone {
        guard let setting else { return zone(atPath: "/etc/localtime") ?? .utc }
        let name = setting.hasPrefix(":") ? String(setting.dropFirst()) : setting
        if name.isEmpty { return .utc }
        if let zone = name.hasPrefix("/") ? zone(atPath: name) : find(name) { return zone }
        guard let rules = ZoneRules(posix: name) else { return try zone(named: name) }
        return Zone(identifier: String(name.prefix { $0 != "," }.filter { $0 != ":" }), rules: rules, source: .rules)
    }

    /// The zone with that name, in any case.
    package func find(_ name: String) -> Zone? {
        if let known = cache.withLock({ $0[name] }) { return known }
        guard Self.isPlausible(name) else { return nil }
        let zone = load(name) ?? allNames[name.lowercased()].flatMap { load($0) ?? Zone(foundationZoneNamed: $0) }
        cache.withLock { $0[name] = .some(zone) }
        return zone
    }

    /// A name comes from a stranger's file, and must not lead out of the folder or to what is no zone.
    private static func isPlausible(_ name: String) -> Bool {
        name.utf8.count < 64 && name.utf8.first?.isLetter == true && !["localtime", "posixrules"].contains(name)
            && !name.hasPrefix("right/")
            && name.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == "/" || $0 == "_" || $0 == "-" || $0 == "+" }
    }

    private func load(_ name: String) -> Zone? {
        Self.rules(atPath: directory + "/" + name).map { Zone(identifier: name, rules: $0, source: .database) }
    }

    private func zone(atPath path: String) -> Zone? {
        guard let rules = Self.rules(atPath: path) else { return nil }
        let folders = (FileSystem.resolved(path) ?? path).fields(separatedBy: "/")
        let name = folders.drop { $0 != "zoneinfo" }.dropFirst().joined(separator: "/")
        if let named = name.isEmpty ? nil : find(name), named.rules == rules { return named }
        return Zone(identifier: "Local Time", rules: rules, source: .rules)
    }

    private static func rules(atPath path: String) -> ZoneRules? {
        guard FileSystem.kind(of: path) == .file, let bytes = try? FileSystem.read(path, limit: 1 << 20) else {
            return nil
        }
        return ZoneRules(tzif: bytes)
    }

    /// Every name that the machine or Foundation knows. It is only needed for a name that is not found as written.
    private var allNames: [String: String] {
        namesByLowercase.withLock { known in
            if let known { return known }
            let paths = (try? FileSystem.files(below: directory)) ?? []
            let own = paths.map { String($0.dropFirst(directory.count).drop { $0 == "/" }) }
                .filter { $0.first?.isUppercase == true }
            let names = own + TimeZone.knownTimeZoneIdentifiers + Zone.foundationAliases
            let table = Dictionary(names.map { ($0.lowercased(), $0) }) { first, _ in first }
            known = table
            return table
        }
    }
}
