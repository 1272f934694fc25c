import CalDates

/// Writes an item as a server wants it (RFC 4791, section 4.1): one `UID` with all its zones, and no `METHOD`.
package struct ItemFileWriter {
    private let definitions: ZoneDefinitions

    package init(zones: ZoneDatabase) {
        definitions = ZoneDefinitions(zones: zones)
    }

    /// The item's file. It keeps the calendar's own lines and the zones of `earlier`, the file that it replaces.
    package func file(of item: CalendarItem, replacing earlier: [UInt8]?) -> [UInt8] {
        var header = CalendarHeader(name: "")
        if let earlier, let outline = try? Outline(ICSInput(earlier)) {
            header.absorb(outline.envelopes)
        }

        let sources = item.sources
        let days = item.others.isEmpty ? item.series(id: "", calendar: "")?.span : nil
        let summary = ItemSummary(id: "", calendar: "", days: days, usage: item.usage)
        var needs = ExportPlan.Needs()
        needs.add(summary, text: sources.flatMap(\.bytes))

        let plan = ExportPlan(forUpload: needs, keeping: header, definitions: definitions)
        return plan.opening + sources.flatMap(plan.text(of:)) + ExportPlan.closing
    }
}
