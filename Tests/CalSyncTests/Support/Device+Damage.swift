@testable import CalStore

extension Device {
    /// Changes the store's file behind its back.
    func damage(_ sql: String) throws {
        try Connection(path: folder["store.db"].path, patience: .seconds(60)).execute(sql)
    }
}
