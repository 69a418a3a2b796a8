#!/bin/bash
# A study as a Slurm array. A task that is requeued resumes from its file.
#
#     sbatch --wait examples/cluster/study.slurm [GAMES] && hanahat merge shards/*.run
#
#SBATCH --array=1-100
#SBATCH --cpus-per-task=2
#SBATCH --requeue
exec hanahat losses mod20 --games "${1:-1e9}" --threads "$SLURM_CPUS_PER_TASK" \
    --shard "$SLURM_ARRAY_TASK_ID/100" --save "shards/$SLURM_ARRAY_TASK_ID.run"
