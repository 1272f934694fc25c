import CalSupport
import Foundation

/// One `VCALENDAR`, and what its components need from it. A class, since every component asks for its own.
final class ImportSource: Sendable {
    let input: ICSInput
    let envelope: Outline.VCalendar
    let reader: ComponentReader
    /// The position of its file among the inputs.
    let file: Int
    let isMessage: Bool
    /// Covers everything outside a component that its meaning depends on.
    let context: StableHash
    /// Gives the `VTIMEZONE` for a `TZID`: its own, or else another of its file.
    let definition: @Sendable (String) -> [UInt8]?

    init(_ envelope: Outline.VCalendar, in file: ImportFile, resolver: ZoneResolver, now: Date?) {
        self.envelope = envelope
        self.file = file.position
        input = file.input
        isMessage = envelope.isMessage

        let floatingZone = envelope.text("X-WR-TIMEZONE")
        definition = { [zones = file.zones] name in envelope.zones[name] ?? zones[name] }
        let scope = resolver.scope(floatingIn: floatingZone, definition: definition)
        reader = ComponentReader(scope: scope, role: envelope.role, now: now)

        var hash = file.zonesHash
        hash.add(zones: envelope.zones)
        hash.add("\(envelope.role.rawValue) \(floatingZone ?? "")")
        context = hash
    }
}

/// One of the inputs, with the `VTIMEZONE`s of all its calendars, which serve each of them that lacks one.
struct ImportFile: Sendable {
    let input: ICSInput
    let position: Int
    private(set) var zones: [String: [UInt8]] = [:]
    private(set) var zonesHash: StableHash = StableHash()

    init(_ input: ICSInput, at position: Int, outline: Outline) {
        self.input = input
        self.position = position
        for envelope in outline.envelopes {
            zones.merge(envelope.zones) { first, _ in first }
        }
        zonesHash.add(zones: zones)
    }
}

extension StableHash {
    fileprivate mutating func add(zones: [String: [UInt8]]) {
        for (_, text) in zones.sorted(by: { $0.key < $1.key }) {
            add(text)
        }
    }
}
