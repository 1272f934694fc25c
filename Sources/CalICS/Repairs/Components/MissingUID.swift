import CalSupport

/// A component with no `UID`, or an empty one. It stands alone under one that is made up, without a warning.
enum MissingUID: ComponentRepair {
    private static var codeLength: Int { 12 }

    /// Names the entries that have no `UID` by their content, so that the same file gives the same names again.
    static func makeUp(for entries: inout EntryList, in input: ICSInput) throws(ICSError) {
        let unnamed = entries.indices.filter { entries.withUID(at: $0, \.isEmpty) }
        let codes = unnamed.indices.concurrentMap { [entries] position in
            Result { () throws(ICSError) in code(of: try input.component(entries[unnamed[position]])) }
        }

        var copyCounts: [String: Int] = [:]
        for (index, result) in zip(unnamed, codes) {
            let code = try result.get()
            let copyNumber = copyCounts[code, default: 0] + 1
            copyCounts[code] = copyNumber
            entries.setUID("\(code)-\(copyNumber)@calkit.invalid", at: index)
        }
    }

    /// Writes into an event or to-do the `UID` that it goes by.
    static func apply(to component: inout Component, in context: RepairContext, log _: inout WarningLog) {
        guard component.isCalendarEntry, component["UID"]?.text != context.uid else { return }
        component.set(ContentLine("UID", text: context.uid))
    }

    private static func code(of component: Component) -> String {
        var hash = StableHash()
        hash.add(component.textWithoutStamp)
        return hash.code(length: codeLength)
    }
}
