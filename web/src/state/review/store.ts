import type { Ending, EvaluationProgress, EvaluationState, ReviewReport, ScopeMap } from '@nightwalk/schema';
import { create } from 'zustand';
import type { Ranked } from '../../run/findings.ts';
import type { t } from '../../text/strings.ts';
import type { State } from '../store.ts';

export type Section = keyof typeof t.review.sections;

export interface Review {
  /** Absent until the sidecar has answered. */
  report: ReviewReport | undefined;
  /** The report's findings that were not dismissed. */
  standing: readonly Ranked[];
  /** Absent while the user has set none. */
  scope: ScopeMap | undefined;
  /** Why the report could not be had. */
  failure: string | undefined;
  section: Section;
  /** The id of the finding that is open. */
  chosen: string | undefined;
  /** The current step's detail stands beside the section. */
  detailed: boolean;
  /** The file that the walk shows. */
  walking: string | undefined;
  /** A click on the map changes the scope. */
  marking: boolean;
  /** Absent until its section has first been shown. */
  evaluation: EvaluationState | undefined;
  /** Set while the model is at work. */
  evaluating: Partial<EvaluationProgress> | undefined;
  /** How the last attempt ended. */
  ending: Ending | undefined;
}

export const NO_REVIEW: Review = {
  report: undefined,
  standing: [],
  scope: undefined,
  failure: undefined,
  section: 'findings',
  chosen: undefined,
  detailed: false,
  walking: undefined,
  marking: false,
  evaluation: undefined,
  evaluating: undefined,
  ending: undefined,
};

export const showsReview = ({ drawerOpen, tab }: State) => drawerOpen && tab === 'review';

export const useReview = create<Review>(() => NO_REVIEW);

export const { getState: getReview, setState: setReview } = useReview;
