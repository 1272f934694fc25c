import CalDates
import CalICS

/// An `ItemReader` that is made when it is first needed. Most queries read only records, and it takes time to make.
final class LazyItemReader {
    private let zones: ZoneDatabase
    private(set) lazy var reader: ItemReader = ItemReader(zones: zones)

    init(zones: ZoneDatabase) {
        self.zones = zones
    }
}
