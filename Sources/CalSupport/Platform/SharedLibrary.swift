import Foundation

/// A system library that is loaded when it is first needed, so that nothing else pays for it. It stays loaded.
package struct SharedLibrary {
    /// No such library is installed, or it is too old to have a function.
    package struct Missing: Error {
        package init() {}
    }

    private let handle: UnsafeMutableRawPointer

    /// Loads the first of these files that the system finds.
    package init(anyOf names: [String]) throws(Missing) {
        for name in names {
            guard let handle = dlopen(name, RTLD_LAZY | RTLD_LOCAL) else { continue }
            self.handle = handle
            return
        }
        throw Missing()
    }

    package func address(of name: String) throws(Missing) -> UnsafeMutableRawPointer {
        guard let address = dlsym(handle, name) else { throw Missing() }
        return address
    }

    /// `Function` must be the `@convention(c)` type of the function with that name.
    package func function<Function>(_ name: String) throws(Missing) -> Function {
        unsafeBitCast(try address(of: name), to: Function.self)
    }
}
