import CalDates
import CalEvents
import CalSupport

/// Reads stored text again, so that a better reader reaches what was stored before it. The text stays as it is.
package struct ItemReader: Sendable {
    /// Stores read all their items again when this changes. Raise the number whenever some text comes to be read
    /// differently, unless that is only by a new row of the table of properties.
    package static let version = "4-\(PropertyTable.checksum)"

    private let resolver: ZoneResolver

    package init(zones: ZoneDatabase) {
        resolver = ZoneResolver(database: zones)
    }

    package func item(uid: String, from text: ItemText) -> CalendarItem {
        let shown = text.shown.map { reading(of: ItemText.Version($0), uid: uid) }
        var item = CalendarItem(uid: uid, components: shown)
        addVersions(from: text, to: &item)
        return item
    }

    /// Reads the parts of `text` that only merging needs.
    package func addVersions(from text: ItemText, to item: inout CalendarItem) {
        let uid = item.uid
        item.ledger = text.ledger.map { reading(of: $0, uid: uid) }
        item.received = text.received?.map { reading(of: $0, uid: uid) }
        item.ownRevisions = text.ownRevisions
    }

    /// The components that can still be found in text whose layout is lost, read in its calendar's zones.
    package func salvage(_ bytes: [UInt8], uid: String, header: CalendarHeader?) -> CalendarItem {
        let input = ICSInput(String(utf8: bytes).utf8)
        let defaultZone = header?.properties.first { $0.name == "X-WR-TIMEZONE" }?.text.trimmed
        let reader = ComponentReader(scope: resolver.scope(floatingIn: defaultZone) { header?.zones[$0] })
        var log = WarningLog(file: "")

        guard let outline = try? Outline(input) else { return CalendarItem(uid: uid) }
        let readings = outline.entries.compactMap { entry -> ComponentReading? in
            var entry = entry
            entry.uid = uid
            return try? reader.read(entry, in: outline.input, log: &log)
        }
        return CalendarItem(uid: uid, components: readings.inExportOrder())
    }

    private func reading(of version: ItemText.Version, uid: String) -> ComponentReading {
        let stored = version.source
        let reader = ComponentReader(scope: scope(of: stored.usage))
        var repeatedWarnings = WarningLog(file: "")

        // What can no longer be placed in time is still exported.
        var content = ComponentReading.Content.other(
            OtherComponent(slot: "VEVENT:", sequence: 0, changed: 0, source: stored))
        if let reading = reader.read(Component(stored: stored.bytes), uid: uid, log: &repeatedWarnings) {
            let source = SourceText(stored.bytes, usage: reading.source.usage, isUndated: stored.isUndated)
            content = reading.withSource(source).content
        }
        return ComponentReading(content, role: version.role, hasOwnStart: version.hasOwnStart)
    }

    /// Looks each zone up again, with the `VTIMEZONE` that it came with.
    private func scope(of usage: ZoneUsage) -> ZoneScope {
        let references = usage.named + usage.floating
        let resolve: @Sendable (String) -> Zone? = { [resolver] name in
            let earlier = references.first { $0.name == name }?.zone
            switch earlier?.source {
            case .rules: return earlier
            case .definition(let text): return resolver.zone(named: name, definition: text) ?? earlier
            case .database, nil: return resolver.zone(named: name, definition: nil) ?? earlier
            }
        }

        guard let floating = usage.floating.first, floating != .viewer else {
            return ZoneScope(floating: .viewer, resolve: resolve)
        }
        return ZoneScope(floating: ZoneReference(name: floating.name, zone: resolve(floating.name)), resolve: resolve)
    }
}
