import CalSupport

/// A component with no `UID`, or an empty one. It stands alone under one that is made up, without a warning.
enum MissingUID: ComponentRepair {
    private static var codeLength: Int { 12 }

    /// Names the entries that have no `UID` by their content, so that the same file gives the same names again.
    static func makeUp(for entries: inout [Outline.Entry], in input: ICSInput) {
        let unnamed = entries.indices.filter { entries[$0].uid.isEmpty }
        let ranges = unnamed.map { entries[$0].range }
        let codes = ranges.indices.concurrentMap { code(of: ranges[$0], in: input) }

        var copyCounts: [String: Int] = [:]
        for (index, code) in zip(unnamed, codes) {
            let copyNumber = copyCounts[code, default: 0] + 1
            copyCounts[code] = copyNumber
            entries[index].uid = "\(code)-\(copyNumber)@calkit.invalid"
        }
    }

    /// Writes into an event or to-do the `UID` that it goes by.
    static func apply(to component: inout Component, in context: RepairContext, log _: inout WarningLog) {
        guard component.isCalendarEntry, component["UID"]?.text != context.uid else { return }
        component.set(ContentLine("UID", text: context.uid))
    }

    private static func code(of range: Range<Int>, in input: ICSInput) -> String {
        var ignored = WarningLog(file: "")
        let component = Component(input.bytes, range: range, firstNumber: 1, log: &ignored)

        var hash = StableHash()
        hash.add(component.textWithoutStamp)
        return hash.code(length: codeLength)
    }
}
