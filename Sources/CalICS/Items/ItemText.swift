import CalDates
import CalEvents
import CalSupport

/// An item without its reading: what a store keeps, and derives all else from.
package struct ItemText: Sendable {
    /// The text of a version, and what its calendar made of it.
    package struct Version: Sendable {
        package var source: SourceText
        package let role: ComponentReading.Role
        package let hasOwnStart: Bool

        package init(_ source: SourceText, role: ComponentReading.Role = .statement, hasOwnStart: Bool = true) {
            self.source = source
            self.role = role
            self.hasOwnStart = hasOwnStart
        }

        fileprivate init(_ reading: ComponentReading) {
            self.init(reading.source, role: reading.role, hasOwnStart: reading.hasOwnStart)
        }
    }

    /// The components that are shown and exported.
    package var shown: [SourceText]
    /// See ``CalendarItem/sourceVersions``.
    package var sourceVersions: [Version]
    /// See ``CalendarItem/received``.
    package var received: [Version]?
    /// See ``CalendarItem/ownRevisions``.
    package var ownRevisions: [Revision] = []

    package init(shown: [SourceText], sourceVersions: [Version] = [], received: [Version]? = nil) {
        self.shown = shown
        self.sourceVersions = sourceVersions
        self.received = received
    }

    package init(_ item: CalendarItem) {
        shown = item.sources
        sourceVersions = item.sourceVersions.map(Version.init)
        received = item.received?.map(Version.init)
        ownRevisions = item.ownRevisions
    }

    /// What an arriving version competes with.
    package var versions: [Version] { sourceVersions.isEmpty ? shown.map { Version($0) } : sourceVersions }
}

/// Reads stored text again, so that a better reader reaches what was stored before it. The text stays as it is.
package struct ItemReader: Sendable {
    /// Stores read all their items again when this changes. Raise the number whenever some text comes to be read
    /// differently, unless that is only by a new row of the table of properties.
    package static let version = "7-\(PropertyTable.checksum)"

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
        item.sourceVersions = text.sourceVersions.map { reading(of: $0, uid: uid) }
        item.received = text.received?.map { reading(of: $0, uid: uid) }
        item.ownRevisions = text.ownRevisions
    }

    /// The components that can still be found in text whose layout is lost, read in its calendar's zones.
    package func salvage(_ bytes: [UInt8], uid: String, header: CalendarHeader?) -> CalendarItem {
        let input = ICSInput(String(decoding: bytes, as: UTF8.self).utf8)
        let defaultZone = header?.properties.first { $0.name == "X-WR-TIMEZONE" }?.text.trimmed
        let reader = ComponentReader(scope: resolver.scope(floatingIn: defaultZone) { header?.zones[$0] })
        var log = WarningLog()

        guard let outline = try? Outline(input) else { return CalendarItem(uid: uid) }
        let readings = outline.blocks.compactMap { reader.read(outline.file.component($0), uid: uid, log: &log) }
        return CalendarItem(uid: uid, components: readings.inExportOrder())
    }

    private func reading(of version: ItemText.Version, uid: String) -> ComponentReading {
        let stored = version.source
        let reader = ComponentReader(scope: scope(of: stored.usage))
        var ignored = WarningLog()

        // What can no longer be placed in time is still exported.
        var content = ComponentReading.Content.other(
            OtherComponent(slot: "VEVENT:", sequence: 0, changed: 0, source: stored))
        if let reading = reader.read(Component(stored: stored.bytes), uid: uid, log: &ignored) {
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

extension ItemText {
    /// Gives each `TZID` that was taken for an IANA name by ignoring its case the `VTIMEZONE` that its calendar kept.
    package mutating func restoreOwnZones(from header: CalendarHeader) {
        func restored(_ source: SourceText) -> SourceText {
            var usage = source.usage
            usage.named = usage.named.map { $0.defined(in: header) }
            usage.floating = usage.floating.map { $0.defined(in: header) }
            return SourceText(source.bytes, usage: usage)
        }

        shown = shown.map(restored)
        sourceVersions = sourceVersions.map { version in
            var version = version
            version.source = restored(version.source)
            return version
        }
    }
}

extension ZoneReference {
    fileprivate func defined(in header: CalendarHeader) -> ZoneReference {
        guard let zone, zone.source == .database, !name.trimmed.hasSuffix(zone.identifier),
            name.trimmed.asciiLowercased.hasSuffix(zone.identifier.asciiLowercased), let text = header.zones[name],
            let rules = ZoneRules(definition: Component(text: text))
        else { return self }
        return ZoneReference(name: name, zone: Zone(identifier: name, rules: rules, source: .definition(text)))
    }
}
