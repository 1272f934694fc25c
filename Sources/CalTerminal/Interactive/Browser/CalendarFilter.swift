/// Which calendars show, those that are yet to come included.
package struct CalendarFilter {
    private let showsOthers: Bool
    private var exceptions: Set<String>

    package init(hiding names: Set<String>) {
        showsOthers = true
        exceptions = names
    }

    package init(showingOnly names: Set<String>) {
        showsOthers = false
        exceptions = names
    }

    func shows(_ name: String) -> Bool {
        showsOthers != exceptions.contains(name)
    }

    mutating func toggle(_ name: String) {
        exceptions.formSymmetricDifference([name])
    }
}
