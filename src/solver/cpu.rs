//! Runs the hot loops with bit-counting and vector instructions where the processor has them.

/// A set of instructions that this processor is known to have.
pub(super) trait Cpu: Copy {
    /// Compiles `work`, and whatever is inlined into it, for these instructions.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// The instructions that the build targets.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// POPCNT, LZCNT, BMI and AVX2. Only [`Haswell::detect`] makes one.
#[derive(Clone, Copy)]
pub(super) struct Haswell(());

impl Haswell {
    pub(super) fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
        {
            return Some(Self(()));
        }
        None
    }
}

impl Cpu for Haswell {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg_attr(
            target_arch = "x86_64",
            target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")
        )]
        unsafe fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only if `detect` found every one of those features.
        unsafe { with_features(work) }
    }
}
