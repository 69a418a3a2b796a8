//! What all sets that are held as a mask of bits have in common.

/// Makes a set of a type that wraps a mask, with union (`|`), intersection (`&`) and difference (`-`).
/// `$member` gives the member that a bit's index stands for.
///
/// It is a macro because a trait cannot have `const` methods.
macro_rules! mask_set {
    ($set:ty, $item:ty, $member:expr) => {
        #[allow(dead_code, reason = "not every set needs every method")]
        impl $set {
            /// The set with no member.
            pub const EMPTY: Self = Self(0);

            /// Whether the set has no member.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// The number of members.
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether the sets share a member.
            #[inline]
            pub const fn meets(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The members in sorted order, which for slots is the oldest first.
            #[inline]
            pub fn iter(self) -> impl Iterator<Item = $item> + Clone {
                let mut rest = self.0;
                std::iter::from_fn(move || {
                    if rest == 0 {
                        return None;
                    }
                    let index = rest.trailing_zeros() as u8;
                    rest &= rest - 1;
                    Some($member(index))
                })
            }
        }

        mask_set!($set: BitOr bitor BitOrAssign bitor_assign, |a, b| a | b);
        mask_set!($set: BitAnd bitand BitAndAssign bitand_assign, |a, b| a & b);
        mask_set!($set: Sub sub SubAssign sub_assign, |a, b| a & !b);
    };
    ($set:ty: $op:ident $f:ident $assign:ident $g:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl std::ops::$op for $set {
            type Output = Self;
            #[inline]
            fn $f(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }
        impl std::ops::$assign for $set {
            #[inline]
            fn $g(&mut self, other: Self) {
                *self = std::ops::$op::$f(*self, other);
            }
        }
    };
}
pub(crate) use mask_set;
